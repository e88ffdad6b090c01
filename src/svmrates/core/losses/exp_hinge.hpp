#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "svmrates/core/loss.hpp"

namespace svmrates {

// phi(u) = max(exp(1 - u) - 1, 0).
class ExpHingeLoss final : public Loss {
 public:
  [[nodiscard]] std::string name() const override { return "exp-hinge"; }
  [[nodiscard]] double value(double u) const override { return u < 1 ? std::expm1(1 - u) : 0; }
  [[nodiscard]] double derivative(double u) const override { return -curvature(u); }
  [[nodiscard]] double curvature(double u) const override { return u < 1 ? std::exp(1 - u) : 0; }
  [[nodiscard]] std::pair<double, double> derivatives(double u) const override {
    const double second = curvature(u);
    return {-second, second};
  }

  // The minimum is at the kink for a <= 1, and at u = 1 - log a above.
  [[nodiscard]] double dual(double a) const override {
    if (a < 0) return -kInfinity;
    return a <= 1 ? a : 2 * a - 1 - a * std::log(a);
  }

  // atanh(m) = log(eta / (1 - eta)) / 2.
  [[nodiscard]] double minimiser(double margin) const override { return std::clamp(std::atanh(margin), -1.0, 1.0); }

  [[nodiscard]] double zero_one_bound(double surrogate_excess) const override {
    return std::sqrt(2 * surrogate_excess / std::numbers::e);
  }

  [[nodiscard]] std::optional<double> variance_power(std::optional<double> /*kappa*/) const override { return 0; }

  // f* is clipped where |2 eta - 1| passes tanh 1. That leaves a kink, which allows s < 3/2.
  [[nodiscard]] std::optional<double> minimiser_smoothness(const MarginShape& shape) const override {
    const double clip = std::tanh(1.0);
    if (shape.smallest >= clip) return shape.changes_sign ? 0.5 : kInfinity;
    return shape.largest > clip ? std::min(shape.smoothness, 1.5) : shape.smoothness;
  }
};

}  // namespace svmrates
