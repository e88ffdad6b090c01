#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <string>
#include <vector>

#include "svmrates/study/measure/sites.hpp"
#include "svmrates/study/measure/task.hpp"
#include "svmrates/study/plan/plan.hpp"
#include "svmrates/study/store/store.hpp"

namespace svmrates {

class Timings;

// Part `index` of `count` of a study's fits.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  // Depends only on what the fit is, so it stays in its shard when the study is extended.
  [[nodiscard]] bool owns(const std::string& key, std::size_t n, std::size_t replicate) const;
  // A search costs more than the fits that follow it, so a cell that has one is shared out by whole sizes.
  [[nodiscard]] bool owns(const Cell& cell, std::size_t n, std::size_t replicate) const;
};

// Of the fits that this run has to compute. The totals grow with each round under a precision target.
struct Progress {
  std::size_t fits_done = 0;
  std::size_t fits_total = 0;
  double cost_done = 0;
  double cost_total = 0;
  bool open_ended = false;   // some cell has a precision target
  bool first_round = false;  // and is in its first round, so that seconds_left lacks the later ones
  // Of all tasks, summed over the threads. What is left is unknown until every cell has been timed.
  double seconds_spent = 0;
  std::optional<double> seconds_left = {};
  int workers = 0;  // the most tasks that have run at once
};

// Decides what to compute next, and stores what comes back. Calibration comes first; then, at each size, the search for
// the worst law if there is one, the audit, and the fits. Not thread-safe.
class Coordinator {
 public:
  Coordinator(const Plan& plan, Store& store, Shard shard);

  // The next task that is ready, if any is.
  std::optional<Task> take();
  void finish(const Task& task, StoredRecord record);

  [[nodiscard]] bool done() const { return unfinished_ == 0; }
  [[nodiscard]] const Progress& progress() const { return progress_; }

 private:
  // The fits of one key at one n, which several cells may share.
  struct SizeState {
    std::size_t seen = 0;                   // replicates below this are stored, another shard's, or planned
    std::vector<std::size_t> waiting = {};  // planned, but not yet queued
    bool audit_queued = false;
    bool population_queued = false;
    bool search_queued = false;
    std::size_t bytes = 0;
  };
  struct RunsLater {
    bool operator()(const Task& a, const Task& b) const;
  };

  void advance(std::size_t index);
  void plan_fits(const Cell& cell, const Site& site, std::size_t count);
  void plan_search(std::size_t index, std::size_t n, std::size_t count, const std::optional<Hyperparameters>& at);
  void calibrate(std::size_t index);
  void queue_site(std::size_t index, const Site& site, const Hyperparameters& at);
  void queue(Task task);
  void update_time_left();
  [[nodiscard]] std::string key_of(const Task& task) const;
  // The key under which the task holds up cells.
  [[nodiscard]] const std::string& group_of(const Task& task) const;

  const Plan& plan_;
  Store& store_;
  const Records& records_;
  Shard shard_;
  std::priority_queue<Task, std::vector<Task>, RunsLater> ready_;
  std::map<std::pair<std::string, std::size_t>, SizeState> sizes_;
  std::map<std::string, std::vector<std::size_t>> cells_by_key_;
  std::map<std::string, std::size_t> unfinished_by_key_;
  std::size_t unfinished_ = 0;
  std::set<std::tuple<std::size_t, Task::Kind, std::size_t>> timed_;  // by cell, kind and n
  std::size_t early_unfinished_ = 0;
  Progress progress_;
  std::shared_ptr<Timings> timings_;
  std::chrono::steady_clock::time_point next_estimate_;
};

}  // namespace svmrates
