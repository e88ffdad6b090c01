#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "svmrates/core/parameters.hpp"

namespace svmrates {

// A convex surrogate phi(u) of the 0-1 loss, at u = y f(x). Where eta enters, it does so as the
// margin m = 2 eta - 1, which keeps its digits near the decision boundary.
class Loss {
 public:
  virtual ~Loss() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  // r of the r-norm loss.
  [[nodiscard]] virtual std::optional<double> power() const { return std::nullopt; }

  [[nodiscard]] virtual double value(double u) const = 0;
  // phi' and phi''; at a kink, from the right.
  [[nodiscard]] virtual double derivative(double u) const = 0;
  [[nodiscard]] virtual double curvature(double u) const = 0;
  // Both, for a loss in which they share their cost.
  [[nodiscard]] virtual std::pair<double, double> derivatives(double u) const { return {derivative(u), curvature(u)}; }
  // min over u of phi(u) + a u: one point's term of the dual objective. -infinity where unbounded.
  [[nodiscard]] virtual double dual(double a) const = 0;

  // The value f* that minimises eta phi(f) + (1 - eta) phi(-f).
  [[nodiscard]] virtual double minimiser(double margin) const = 0;
  // That conditional risk at f less its minimum; never negative.
  [[nodiscard]] virtual double excess(double margin, double f) const;

  // The comparison inequality: no f with this surrogate excess risk has a larger 0-1 excess risk.
  [[nodiscard]] virtual double zero_one_bound(double surrogate_excess) const = 0;
};

// Reads `loss` (default hinge) and that loss's own keys.
std::shared_ptr<const Loss> make_loss(Parameters& parameters);
// A loss with its default parameters.
std::shared_ptr<const Loss> make_loss(const std::string& name);

}  // namespace svmrates
