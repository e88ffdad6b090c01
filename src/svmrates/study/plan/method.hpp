#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "svmrates/learners/learner.hpp"
#include "svmrates/learners/tuned_svm.hpp"
#include "svmrates/theory/theorem.hpp"

namespace svmrates {

// lambda_n = c1 n^-a and gamma_n = c2 n^b. A constant that is not given is calibrated at the pilot size.
struct PowerSchedule {
  ScheduleExponents exponents = {};
  std::optional<double> lambda_constant = {};
  std::optional<double> gamma_constant = {};
  double constants_factor = 1;  // a control's, on both constants
  std::size_t pilot_size = 0;
  std::size_t pilot_replicates = 0;
  bool overridden = false;  // the exponents are not the theorem's

  [[nodiscard]] bool calibrated() const { return !lambda_constant || !gamma_constant; }
};

// The user's learner. Null in a plan that was restored from a store, which refits nothing.
using OwnLearner = std::shared_ptr<const Learner>;

// How a cell gets from a sample to a function.
using Method = std::variant<PowerSchedule, Tuning, OwnLearner>;

// Solver settings that the user fixed, where the audit would otherwise choose.
struct SolverSettings {
  std::optional<double> gap = {};
  int taps = 0;
  std::int64_t max_iterations = 0;

  [[nodiscard]] bool fixed() const { return gap || taps > 0; }
  [[nodiscard]] FitOptions at_level(int level, int dimension) const;
};

SolverSettings read_solver_settings(Parameters& learner);
// Reads `tuning` and that method's keys; absent for a power schedule.
std::optional<Tuning> read_tuning(Parameters& schedule);
// Reads the constants and the pilot's keys. The exponents are left to the caller.
PowerSchedule read_power_schedule(Parameters& schedule, const ModelSpec& model);

}  // namespace svmrates
