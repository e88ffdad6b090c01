#include "svmrates/study/run/workers.hpp"

#include <omp.h>

#include <utility>

#include "svmrates/study/run/memory.hpp"

namespace svmrates {

int default_threads() { return omp_get_max_threads(); }

void work_through(TaskSource& source, const Plan& plan, int threads, std::size_t memory_budget) {
  MemoryGate gate(memory_budget);
  std::exception_ptr failure;
#pragma omp parallel num_threads(threads)
  {
    try {
      std::optional<Finished> finished;
      while (const auto task = source.exchange(omp_get_thread_num(), std::exchange(finished, {}))) {
        const MemoryGate::Ticket ticket(gate, task->bytes);
        finished = Finished{*task, execute(plan.cells.at(task->cell), *task)};
      }
    } catch (...) {
#pragma omp critical(svmrates_failure)
      if (!failure) failure = std::current_exception();
      source.abandon();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void Dispatcher::hand_in(Finished finished) {
  const std::lock_guard lock(mutex_);
  coordinator_.finish(finished.task, std::move(finished.record));
  if (on_progress_) on_progress_(coordinator_.progress());
  changed_.notify_all();
}

std::optional<Task> Dispatcher::exchange(int /*thread*/, std::optional<Finished> finished) {
  if (finished) hand_in(*std::move(finished));
  std::unique_lock lock(mutex_);
  while (!abandoned_ && !coordinator_.done()) {
    if (auto task = coordinator_.take()) return task;
    changed_.wait(lock);
  }
  return std::nullopt;
}

std::optional<Task> Dispatcher::try_take() {
  const std::lock_guard lock(mutex_);
  return abandoned_ ? std::nullopt : coordinator_.take();
}

bool Dispatcher::over() {
  const std::lock_guard lock(mutex_);
  return abandoned_ || coordinator_.done();
}

void Dispatcher::abandon() {
  const std::lock_guard lock(mutex_);
  abandoned_ = true;
  changed_.notify_all();
}

}  // namespace svmrates
