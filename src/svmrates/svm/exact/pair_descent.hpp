#pragma once

#include "svmrates/svm/dual/gram.hpp"
#include "svmrates/svm/exact/kernel_sums.hpp"

namespace svmrates {

// A kernel on points that ascend along `axis`.
struct RowKernel {
  const Points& points;
  std::size_t axis;
  std::shared_ptr<const Kernel> kernel;
  double gamma;
};

// Gram::descend for the hinge, two coefficients at a time. `sums` must hold f for the point's coefficients, and is
// kept so. Returns the working sets solved.
std::int64_t descend_in_pairs(KernelSums& sums, const RowKernel& kernel, std::span<const double> diagonal,
                              const DualProblem& problem, DualPoint& point, const DescentLimits& limits);

}  // namespace svmrates
