#pragma once

#include <cmath>

#include "svmrates/svm/kernel.hpp"

namespace svmrates {

// k(x, x') = tanh(gamma <x, x'> + coef0).
class TanhKernel final : public Kernel {
 public:
  explicit TanhKernel(Parameters& parameters) : constant_(parameters.number("coef0", Range::finite(), 0)) {}

  [[nodiscard]] std::string name() const override { return "tanh"; }
  [[nodiscard]] bool positive_definite() const override { return false; }
  [[nodiscard]] Pairing pairing() const override { return Pairing::inner_product; }
  void profile(double gamma, std::span<double> values) const override {
    for (double& value : values) value = std::tanh(gamma * value + constant_);
  }

 private:
  double constant_;
};

}  // namespace svmrates
