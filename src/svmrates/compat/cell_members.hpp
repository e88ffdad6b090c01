#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "svmrates/learners/learner.hpp"
#include "svmrates/learners/methods/solver_settings.hpp"
#include "svmrates/learners/tuning.hpp"
#include "svmrates/theory/theorem.hpp"

namespace svmrates {

// Superseded by Schedule.
struct PowerSchedule {
  ScheduleExponents exponents = {};
  std::optional<double> lambda_constant = {};
  std::optional<double> gamma_constant = {};
  double constants_factor = 1;
  std::size_t pilot_size = 0;
  std::size_t pilot_replicates = 0;
  bool overridden = false;

  [[nodiscard]] bool calibrated() const { return !lambda_constant || !gamma_constant; }
};

using OwnLearner = std::shared_ptr<const Learner>;
using Method = std::variant<PowerSchedule, Tuning, OwnLearner>;

// Copies of what a Cell's `learner`, `loss`, `schedule` and `tuning` say.
struct ReleasedCellMembers {
  ModelSpec model = {};
  SolverSettings solver = {};
  Method method = {};

  [[nodiscard]] bool is_svm() const { return !std::holds_alternative<OwnLearner>(method); }
  [[nodiscard]] const PowerSchedule* power_schedule() const { return std::get_if<PowerSchedule>(&method); }
};

struct Cell;
void fill_released_members(Cell& cell);

}  // namespace svmrates
