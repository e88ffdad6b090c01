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
};

}  // namespace svmrates
