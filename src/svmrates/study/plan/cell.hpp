#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "svmrates/config/spec.hpp"
#include "svmrates/distributions/distribution.hpp"
#include "svmrates/study/plan/method.hpp"
#include "svmrates/study/plan/replicate_rule.hpp"

namespace svmrates {

// A theorem's word on one cell.
struct Comparison {
  std::string theorem = {};
  std::string citation = {};
  Claim claim = {};

  // Null if the theorem does not apply, or has no schedule.
  [[nodiscard]] const ScheduleExponents* schedule() const {
    return claim.rate && claim.rate->schedule ? &*claim.rate->schedule : nullptr;
  }
};

struct Expectation {
  bool tight = false;  // else at least as fast as theory
  double tolerance = 0.05;
  std::optional<std::string> risk = {};  // both, if absent
};

// Digests of all that determines a stored number.
struct CellKeys {
  std::string lineage = {};      // the seed, the distribution and the learner
  std::string calibration = {};  // empty if nothing is calibrated
  std::string fits = {};
};

// One distribution with one way of learning it, checked and ready to run.
struct Cell {
  CellSpec spec = {};  // resolved: defaults filled in, and keys that play no part here left out
  std::uint64_t seed = 1;
  std::shared_ptr<const Distribution> distribution = {};
  std::string distribution_identity = {};
  ModelSpec model = {};  // for the user's own learner, only its loss is set
  SolverSettings solver = {};
  Method method = {};
  TheoryPoint point = {};
  std::optional<Comparison> source = {};  // the theorem whose schedule this is, or is set beside
  std::vector<Comparison> comparisons = {};
  std::string obstacle = {};  // if not empty, why the cell has no schedule and is not run
  ReplicateRule replicates = {};
  Statistic statistic = {};
  Expectation expectation = {};
  bool decompose = false;
  CellKeys keys = {};

  // Set by the plan. The settings are those, beyond the tables' own columns, in which cells differ.
  std::string settings = {};
  std::string label = {};

  [[nodiscard]] bool runs() const { return obstacle.empty(); }
  [[nodiscard]] bool is_control() const { return !spec.control.empty(); }
  [[nodiscard]] bool is_svm() const { return !std::holds_alternative<OwnLearner>(method); }
  [[nodiscard]] const PowerSchedule* power_schedule() const { return std::get_if<PowerSchedule>(&method); }
  [[nodiscard]] std::string family() const { return to_string(spec.distribution.at("family")); }
  // "jankova-9", "jankova-9 (overridden: a=0.8, b=0)", "validation", or the name of the user's learner.
  [[nodiscard]] std::string schedule_name() const;
  [[nodiscard]] Rng stream(std::string_view purpose, std::size_t n, std::size_t replicate) const;
  // The sample of one fit.
  [[nodiscard]] Sample draw(std::size_t n, std::size_t replicate, std::string_view purpose = "training") const;
};

}  // namespace svmrates
