#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>

#include "svmrates/study/run/coordinator.hpp"

namespace svmrates {

struct Finished {
  Task task;
  StoredRecord record;
};

// Where a thread gets its work. Called from many threads.
class TaskSource {
 public:
  virtual ~TaskSource() = default;
  // Hands in the thread's last result and waits for its next task. None: the run is over.
  virtual std::optional<Task> exchange(int thread, std::optional<Finished> finished) = 0;
  // A thread has failed: hand out no more.
  virtual void abandon() = 0;
};

// The threads that OpenMP would use: OMP_NUM_THREADS, or the cores that this process may run on.
int default_threads();

// Executes tasks on OpenMP threads until the source has no more. Rethrows the first exception after all have stopped.
void work_through(TaskSource& source, const Plan& plan, int threads, std::size_t memory_budget);

// A coordinator that threads can share.
class Dispatcher final : public TaskSource {
 public:
  // `on_progress` is called after each task, by one thread at a time.
  Dispatcher(Coordinator& coordinator, std::function<void(const Progress&)> on_progress)
      : coordinator_(coordinator), on_progress_(std::move(on_progress)) {}

  std::optional<Task> exchange(int thread, std::optional<Finished> finished) override;
  void abandon() override;

  // The parts of exchange(), for a caller that serves others and so must not wait.
  void hand_in(Finished finished);
  std::optional<Task> try_take();
  bool over();

 private:
  Coordinator& coordinator_;
  std::function<void(const Progress&)> on_progress_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool abandoned_ = false;
};

}  // namespace svmrates
