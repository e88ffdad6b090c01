#include "svmrates/learners/methods/solver_settings.hpp"

namespace svmrates {

FitOptions SolverSettings::at_level(int level, int dimension) const {
  FitOptions options = options_at_level(level, dimension);
  if (fixed()) {
    options.gap = gap.value_or(FitOptions{}.gap);
    options.taps = taps;
  }
  options.max_iterations = max_iterations;
  return options;
}

FitOptions SolverSettings::reference_for(int level, int dimension) const {
  FitOptions options = options_at_level(fixed() ? kTightestLevel : level + 1, dimension);
  options.max_iterations = max_iterations;
  options.grid_shift = level % 2 == 0 ? 0.5 : 0;
  return options;
}

SolverSettings read_solver_settings(Parameters& learner) {
  SolverSettings settings{.gap = learner.optional_number("gap", Range::open(0, 1))};
  if (const auto taps = learner.optional_number("taps", Range::finite())) {
    settings.taps = require_taps(learner.field("taps"), *taps);
  }
  settings.max_iterations = learner.optional_integer("max_iterations", 1, 1'000'000'000).value_or(0);
  return settings;
}

}  // namespace svmrates
