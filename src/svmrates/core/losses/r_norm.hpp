#pragma once

#include <algorithm>
#include <cmath>

#include "svmrates/core/loss.hpp"

namespace svmrates {

// phi(u) = max(1 - u, 0)^r, for r > 1.
class RNormLoss final : public Loss {
 public:
  explicit RNormLoss(Parameters& parameters) : r_(parameters.number("r", Range::open(1, kInfinity), 2)) {}

  [[nodiscard]] std::string name() const override { return "r-norm"; }
  [[nodiscard]] std::optional<double> power() const override { return r_; }
  [[nodiscard]] double value(double u) const override { return u < 1 ? std::pow(1 - u, r_) : 0; }
  [[nodiscard]] double derivative(double u) const override { return u < 1 ? -r_ * std::pow(1 - u, r_ - 1) : 0; }
  [[nodiscard]] double curvature(double u) const override { return derivatives(u).second; }
  [[nodiscard]] std::pair<double, double> derivatives(double u) const override {
    const double first = derivative(u);
    return {first, u < 1 ? first * (r_ - 1) / (u - 1) : 0};
  }

  // The minimum is at 1 - u = (a/r)^(1/(r-1)).
  [[nodiscard]] double dual(double a) const override {
    return a >= 0 ? a - (r_ - 1) * std::pow(a / r_, r_ / (r_ - 1)) : -kInfinity;
  }

  // (eta^q - (1-eta)^q) / (eta^q + (1-eta)^q) with q = 1/(r-1), in a form that cannot underflow.
  [[nodiscard]] double minimiser(double margin) const override { return std::tanh(std::atanh(margin) / (r_ - 1)); }

  [[nodiscard]] double zero_one_bound(double surrogate_excess) const override {
    return std::sqrt((r_ <= 2 ? 1 : 2) * surrogate_excess);
  }

  [[nodiscard]] std::optional<double> variance_power(std::optional<double> /*kappa*/) const override {
    return std::min(1.0, 2 / r_);
  }

  // Where eta rises to 1 at the edge of the domain, f* nears 1 like dist^(1/(r-1)).
  [[nodiscard]] std::optional<double> minimiser_smoothness(const MarginShape& shape) const override {
    const double edge_power = 1 / (r_ - 1);
    if (shape.largest < 1 || shape.smallest == 1 || edge_power == std::round(edge_power)) return shape.smoothness;
    return std::min(shape.smoothness, edge_power + 0.5);
  }

 private:
  double r_;
};

}  // namespace svmrates
