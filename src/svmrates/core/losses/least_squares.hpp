#pragma once

#include <algorithm>
#include <cmath>

#include "svmrates/core/loss.hpp"

namespace svmrates {

// phi(u) = (1 - u)^2.
class LeastSquaresLoss final : public Loss {
 public:
  [[nodiscard]] std::string name() const override { return "least-squares"; }
  [[nodiscard]] double value(double u) const override { return (1 - u) * (1 - u); }
  [[nodiscard]] double derivative(double u) const override { return 2 * (u - 1); }
  [[nodiscard]] double curvature(double /*u*/) const override { return 2; }
  [[nodiscard]] double dual(double a) const override { return a - a * a / 4; }
  [[nodiscard]] double minimiser(double margin) const override { return margin; }
  [[nodiscard]] double excess(double margin, double f) const override { return (f - margin) * (f - margin); }
  [[nodiscard]] double zero_one_bound(double surrogate_excess) const override { return std::sqrt(surrogate_excess); }

  // Xiang and Zhou's Proposition 3: 2 C_T^(1/(kappa+2)) E^((kappa+1)/(kappa+2)), or E/h where |2 eta - 1| >= h.
  [[nodiscard]] double zero_one_bound_under_margin(double clipped_excess, const MarginCondition& noise) const override {
    if (noise.margin_bound) return clipped_excess / *noise.margin_bound;
    if (!noise.kappa || !noise.tsybakov_constant) return kInfinity;
    const double share = 1 / (*noise.kappa + 2);
    return 2 * std::pow(*noise.tsybakov_constant, share) * std::pow(clipped_excess, 1 - share);
  }

  [[nodiscard]] bool excess_is_squared_distance() const override { return true; }
  [[nodiscard]] std::optional<double> variance_power(std::optional<double> /*kappa*/) const override { return 1; }
  [[nodiscard]] std::optional<double> minimiser_smoothness(const MarginShape& shape) const override {
    return shape.smoothness;
  }
};

}  // namespace svmrates
