#pragma once

#include <algorithm>
#include <cmath>

#include "svmrates/core/loss.hpp"

namespace svmrates {

// phi(u) = max(1 - u, 0).
class HingeLoss final : public Loss {
 public:
  [[nodiscard]] std::string name() const override { return "hinge"; }
  [[nodiscard]] double value(double u) const override { return std::max(1 - u, 0.0); }
  [[nodiscard]] double derivative(double u) const override { return u < 1 ? -1 : 0; }
  [[nodiscard]] double curvature(double /*u*/) const override { return 0; }
  [[nodiscard]] double dual(double a) const override { return a >= 0 && a <= 1 ? a : -kInfinity; }
  [[nodiscard]] double minimiser(double margin) const override { return margin >= 0 ? 1 : -1; }

  // |m| |f - sign m| inside [-1, 1]; beyond it, the label that f speaks against pays for the overshoot.
  [[nodiscard]] double excess(double margin, double f) const override {
    const double clipped = std::clamp(f, -1.0, 1.0);
    return std::abs(margin) * std::abs(clipped - minimiser(margin)) +
           std::abs(f - clipped) * (1 - margin * clipped) / 2;
  }

  [[nodiscard]] double zero_one_bound(double surrogate_excess) const override { return surrogate_excess; }

  [[nodiscard]] bool is_hinge() const override { return true; }

  // kappa / (kappa + 1), in a form that holds at infinity.
  [[nodiscard]] std::optional<double> variance_power(std::optional<double> kappa) const override {
    return kappa ? std::optional(1 - 1 / (*kappa + 1)) : std::nullopt;
  }

  // f* = sign(2 eta - 1), and a jump allows s < 1/2.
  [[nodiscard]] std::optional<double> minimiser_smoothness(const MarginShape& shape) const override {
    return shape.changes_sign ? 0.5 : kInfinity;
  }
};

}  // namespace svmrates
