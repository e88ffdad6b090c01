#pragma once

#include <optional>

#include "svmrates/svm/fit.hpp"

namespace svmrates {

// Solver settings that the user fixed, where the audit would otherwise choose.
struct SolverSettings {
  std::optional<double> gap = {};
  int taps = 0;
  std::int64_t max_iterations = 0;

  [[nodiscard]] bool fixed() const { return gap || taps > 0; }
  [[nodiscard]] FitOptions at_level(int level, int dimension) const;
  // What a level is checked against: the next one, or the tightest if the settings are fixed, on a shifted grid.
  [[nodiscard]] FitOptions reference_for(int level, int dimension) const;
};

SolverSettings read_solver_settings(Parameters& learner);

}  // namespace svmrates
