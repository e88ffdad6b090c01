#pragma once

#include "svmrates/svm/dual/gram.hpp"
#include "svmrates/svm/grid/features.hpp"

namespace svmrates {

// Gram::descend for a grid. `weights` must be F'v, and is kept so.
std::int64_t descend_on_grid(const GridFeatures& features, std::vector<double>& weights, const DualProblem& problem,
                             DualPoint& point, const DescentLimits& limits);

}  // namespace svmrates
