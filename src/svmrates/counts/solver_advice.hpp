#pragma once

#include <vector>

#include "svmrates/core/loss.hpp"
#include "svmrates/core/sample.hpp"

namespace svmrates {

// How to solve an SVM on the rows of a counted sample. At most nodes the two labels nearly cancel, so the rows' costs
// are huge and their net cost may be small.
struct SolverAdvice {
  // Dual coefficients that give f = 0, with the labels at each node cancelling as far as they can. Coordinate descent
  // from zero would creep towards them.
  std::vector<double> start = {};
  // The net costs are small, so that coordinate descent from `start` beats a second-order method.
  bool descend = false;
};

// Not for a hard margin, which has no costs.
SolverAdvice advise_solver(const Sample& rows, const Loss& loss, double lambda);

}  // namespace svmrates
