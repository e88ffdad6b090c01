#pragma once

#include "svmrates/svm/dual/gram.hpp"
#include "svmrates/svm/exact/kernel_sums.hpp"

namespace svmrates {

// Gram::descend on the kernel itself. `sums` must hold f for the point's coefficients, and is kept so.
std::int64_t descend_on_kernel(KernelSums& sums, std::span<const double> diagonal, const DualProblem& problem,
                               DualPoint& point, const DescentLimits& limits);

}  // namespace svmrates
