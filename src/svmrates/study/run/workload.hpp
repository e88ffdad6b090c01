#pragma once

#include <map>
#include <vector>

#include "svmrates/study/results/rounds.hpp"
#include "svmrates/study/run/coordinator.hpp"

// What is left of a study, and how long it will take: for --dry-run and for the progress display.
namespace svmrates {

// So many tasks of one kind. A calibration's probes count once for each pilot sample.
struct Work {
  std::size_t cell = 0;
  Task::Kind kind = Task::Kind::fit;
  std::size_t n = 0;
  double count = 0;
};

struct Workload {
  std::vector<Work> left = {};
  std::size_t fits_planned = 0;  // where a search is still to do, as if both risks had the same worst law
  std::size_t fits_done = 0;
  bool open_ended = false;  // further rounds may follow
  bool unforeseen = false;  // and `left` lacks some, since a cell is still in its first
};

// `trials`, by cell, foretell the rounds of cells that are still in their first.
Workload workload_of(const Plan& plan, const Records& records, Shard shard,
                     const std::map<std::size_t, TrialFits>& trials = {});

// The times that tasks took, from which those of others are extrapolated.
class Timings {
 public:
  // Starts from the stored tasks.
  Timings(const Plan& plan, const Records& records);

  void add(std::size_t cell, Task::Kind kind, std::size_t n, const StoredRecord& record);
  [[nodiscard]] bool knows(std::size_t cell, Task::Kind kind) const { return times_.contains({cell, kind}); }

  // Seconds of one thread. From the cell's own tasks if it has any, and else from those of similar cells; NaN if there
  // are none.
  [[nodiscard]] double seconds(const Work& work) const;
  [[nodiscard]] double seconds(const std::vector<Work>& all) const;
  // The relative cost of one fit, from its rows.
  [[nodiscard]] double cost(std::size_t cell, std::size_t n) const;

 private:
  struct Mean {
    double total = 0;
    double count = 0;
  };
  using BySize = std::map<std::size_t, Mean>;

  [[nodiscard]] double from_cell(std::size_t cell, Task::Kind kind, std::size_t n) const;
  [[nodiscard]] double extrapolate(std::size_t cell, const BySize& times, std::size_t n) const;

  const Plan& plan_;
  std::map<std::pair<std::size_t, Task::Kind>, BySize> times_;
  mutable std::map<std::pair<std::size_t, std::size_t>, double> costs_;  // by cell and n
  std::vector<std::size_t> kin_;                                         // for each cell, the first that is like it
  std::map<std::size_t, std::size_t> timed_kin_;                         // from that one to a cell that has been timed
};

}  // namespace svmrates
