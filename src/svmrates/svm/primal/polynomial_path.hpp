#pragma once

#include "svmrates/svm/fit.hpp"

namespace svmrates {

// fit_path for a linear or polynomial kernel, with valid arguments. Each fit is made on the monomials or on the kernel
// matrix, whichever is the cheaper and keeps enough digits, and on the other if that fails.
[[nodiscard]] std::vector<FitResult> fit_polynomial_path(const Sample& sample, const ModelSpec& spec,
                                                         const Kernel::Polynomial& polynomial,
                                                         std::span<const double> lambdas, double gamma,
                                                         const FitOptions& options);

}  // namespace svmrates
