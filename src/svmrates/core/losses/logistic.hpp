#pragma once

#include <algorithm>
#include <cmath>

#include "svmrates/core/loss.hpp"

namespace svmrates {

// phi(u) = log(1 + exp(-u)).
class LogisticLoss final : public Loss {
 public:
  [[nodiscard]] std::string name() const override { return "logistic"; }
  [[nodiscard]] double value(double u) const override { return std::max(-u, 0.0) + std::log1p(std::exp(-std::abs(u))); }
  [[nodiscard]] double derivative(double u) const override { return -1 / (1 + std::exp(u)); }
  [[nodiscard]] double curvature(double u) const override { return 0.5 / (1 + std::cosh(u)); }

  // The entropy of a coin with bias a.
  [[nodiscard]] double dual(double a) const override {
    if (a < 0 || a > 1) return -kInfinity;
    return a == 0 || a == 1 ? 0 : -a * std::log(a) - (1 - a) * std::log1p(-a);
  }

  [[nodiscard]] double minimiser(double margin) const override { return 2 * std::atanh(margin); }
  [[nodiscard]] double zero_one_bound(double surrogate_excess) const override {
    return std::sqrt(2 * surrogate_excess);
  }

  // f* = log(eta / (1 - eta)) is unbounded where eta reaches 0 or 1.
  [[nodiscard]] std::optional<double> minimiser_smoothness(const MarginShape& shape) const override {
    return shape.largest < 1 ? std::optional(shape.smoothness) : std::nullopt;
  }
};

}  // namespace svmrates
