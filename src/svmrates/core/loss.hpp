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
  // What decides the smoothness of f* for every loss.
  struct MarginShape {
    double smoothness = kInfinity;  // of 2 eta - 1 itself
    bool changes_sign = true;       // inside the domain, as opposed to across a gap
    double smallest = 0;            // of |2 eta - 1|
    double largest = 1;
  };

  // What is known of the noise: P(|2 eta - 1| <= t) <= tsybakov_constant t^kappa, or |2 eta - 1| >= margin_bound.
  struct MarginCondition {
    std::optional<double> kappa = {};
    std::optional<double> tsybakov_constant = {};
    std::optional<double> margin_bound = {};
  };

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
  // A sharper one for f clipped to [-1, 1], under a margin condition. Infinite where none is known.
  [[nodiscard]] virtual double zero_one_bound_under_margin(double /*clipped_excess*/,
                                                           const MarginCondition& /*noise*/) const {
    return kInfinity;
  }

  // phi(u) = max(1 - u, 0): f* is the Bayes classifier, the dual is a quadratic on a box, and a large C gives the hard
  // margin.
  [[nodiscard]] virtual bool is_hinge() const { return false; }
  // Whether the excess risk of f is the squared L2 distance from f*, as for least squares.
  [[nodiscard]] virtual bool excess_is_squared_distance() const { return false; }
  // Whether f* stays finite as eta nears 0 or 1.
  [[nodiscard]] bool has_bounded_minimiser() const { return minimiser(1) < kInfinity; }
  // The power v in  E (phi(y f) - phi(y f*))^2 <= C excess^v  that the theorems use, at Tsybakov's exponent kappa.
  [[nodiscard]] virtual std::optional<double> variance_power(std::optional<double> /*kappa*/) const {
    return std::nullopt;
  }
  // The Sobolev smoothness s of f*, where it is known.
  [[nodiscard]] virtual std::optional<double> minimiser_smoothness(const MarginShape& /*shape*/) const {
    return std::nullopt;
  }
};

// Reads `loss` (default hinge) and that loss's own keys.
std::shared_ptr<const Loss> make_loss(Parameters& parameters);
// A loss with its default parameters.
std::shared_ptr<const Loss> make_loss(const std::string& name);

}  // namespace svmrates
