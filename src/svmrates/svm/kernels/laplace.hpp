#pragma once

#include <cmath>

#include "svmrates/svm/kernel.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {

// k(x, x') = exp(-sqrt(gamma) |x - x'|), so that gamma is an inverse squared width, as for the Gaussian.
class LaplaceKernel final : public Kernel {
 public:
  [[nodiscard]] std::string name() const override { return "laplace"; }
  [[nodiscard]] Pairing pairing() const override { return Pairing::squared_distance; }
  void profile(double gamma, std::span<double> values) const override {
    for (double& value : values) value = std::sqrt(value);
    exponentiate(-std::sqrt(gamma), values);
  }
  [[nodiscard]] double reach(double gamma, double level) const override { return -std::log(level) / std::sqrt(gamma); }
  [[nodiscard]] std::optional<double> length_scale(double gamma) const override { return 1 / std::sqrt(gamma); }
};

}  // namespace svmrates
