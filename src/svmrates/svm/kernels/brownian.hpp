#pragma once

#include "svmrates/svm/kernel.hpp"

namespace svmrates {

// k(x, x') = prod_j min(x_j, x'_j): the covariance of the Brownian sheet, mirrored into the other orthants.
class BrownianKernel final : public Kernel {
 public:
  [[nodiscard]] std::string name() const override { return "brownian"; }
  [[nodiscard]] bool uses_gamma() const override { return false; }
  [[nodiscard]] Pairing pairing() const override { return Pairing::product_of_minima; }
  void profile(double /*gamma*/, std::span<double> /*values*/) const override {}
};

}  // namespace svmrates
