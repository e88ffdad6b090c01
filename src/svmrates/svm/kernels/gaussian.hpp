#pragma once

#include <cmath>

#include "svmrates/svm/kernel.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {

// k(x, x') = exp(-gamma |x - x'|^2).
class GaussianKernel final : public Kernel {
 public:
  [[nodiscard]] std::string name() const override { return "gaussian"; }
  [[nodiscard]] Pairing pairing() const override { return Pairing::squared_distance; }
  void profile(double gamma, std::span<double> values) const override { exponentiate(-gamma, values); }
  [[nodiscard]] double reach(double gamma, double level) const override { return std::sqrt(-std::log(level) / gamma); }
  [[nodiscard]] std::optional<double> length_scale(double gamma) const override { return 1 / std::sqrt(gamma); }
  [[nodiscard]] bool is_gaussian() const override { return true; }
};

}  // namespace svmrates
