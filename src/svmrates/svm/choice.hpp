#pragma once

#include "svmrates/svm/dual/solve.hpp"
#include "svmrates/svm/fit.hpp"
#include "svmrates/svm/grid/lattice.hpp"

namespace svmrates {

// How a fit will be computed.
struct Choice {
  Solver solver = Solver::exact;
  int taps = 0;
  Methods methods = {};
};

// For n points in a box, with costs up to `cost` (LIBSVM's C). Throws InputError if what was asked for cannot be done.
[[nodiscard]] Choice choose_solver(std::size_t n, const BoundingBox& box, double gamma, double cost,
                                   const ModelSpec& spec, const FitOptions& options);

}  // namespace svmrates
