#pragma once

#include "svmrates/svm/kernel.hpp"

namespace svmrates {

// k(x, x') = <x, x'>.
class LinearKernel final : public Kernel {
 public:
  [[nodiscard]] std::string name() const override { return "linear"; }
  [[nodiscard]] bool uses_gamma() const override { return false; }
  [[nodiscard]] Pairing pairing() const override { return Pairing::inner_product; }
  void profile(double /*gamma*/, std::span<double> /*values*/) const override {}
  [[nodiscard]] std::optional<Polynomial> as_polynomial(double /*gamma*/) const override { return Polynomial{}; }
};

}  // namespace svmrates
