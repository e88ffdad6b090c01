#pragma once

#include <vector>

#include "svmrates/core/loss.hpp"
#include "svmrates/core/sample.hpp"

namespace svmrates {

// How to solve an SVM on the rows of a counted sample. At most nodes the two labels nearly cancel, so the rows' costs
// are huge although their net cost may be small.
struct SolverAdvice {
  // Dual coefficients that give f = 0, with the labels at each node cancelling as far as they can. From zero,
  // coordinate descent would creep towards them.
  std::vector<double> start = {};
  // Coordinate descent alone is the fastest method, where the solver's own choice would be a second-order one.
  bool descend = false;
  // The fewest taps at which the grid's own ripple is too small to matter at this gap.
  int least_taps = 0;
};

// Not for a hard margin, which has no costs.
SolverAdvice advise_solver(const Sample& rows, const Loss& loss, double lambda, double gap);

}  // namespace svmrates
