#pragma once

#include <map>
#include <optional>
#include <queue>
#include <string>
#include <vector>

#include "svmrates/study/measure/task.hpp"
#include "svmrates/study/plan/plan.hpp"
#include "svmrates/study/store/store.hpp"

namespace svmrates {

// Part `index` of `count` of a study's fits.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  // Depends only on what the fit is, so it stays in its shard when the study is extended.
  [[nodiscard]] bool owns(const std::string& key, std::size_t n, std::size_t replicate) const;
};

// Of the fits that this run has to compute. The totals grow with each round under a precision target.
struct Progress {
  std::size_t fits_done = 0;
  std::size_t fits_total = 0;
  double cost_done = 0;
  double cost_total = 0;
  bool open_ended = false;  // some cell has a precision target
};

// Decides what to compute next, and stores what comes back. Calibration comes before a cell's audits, and a size's
// audit before its fits. Not thread-safe.
class Coordinator {
 public:
  Coordinator(const Plan& plan, Store& store, Shard shard);

  // The largest task that is ready, if any is.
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
  };
  struct RunsLater {
    bool operator()(const Task& a, const Task& b) const;
  };

  void advance(std::size_t index);
  void plan_fits(const Cell& cell);
  void calibrate(std::size_t index);
  void queue_size(std::size_t index, std::size_t position, Hyperparameters at);
  void queue(Task task);
  [[nodiscard]] const std::string& key_of(const Task& task) const;

  const Plan& plan_;
  Store& store_;
  const Records& records_;
  Shard shard_;
  std::priority_queue<Task, std::vector<Task>, RunsLater> ready_;
  std::map<std::pair<std::string, std::size_t>, SizeState> sizes_;
  std::map<std::string, std::vector<std::size_t>> cells_by_key_;
  std::map<std::string, std::size_t> unfinished_by_key_;
  std::size_t unfinished_ = 0;
  Progress progress_;
};

}  // namespace svmrates
