#pragma once

#include <optional>
#include <vector>

#include "svmrates/core/sample.hpp"

namespace svmrates {

// A real function f on R^d that predicts +1 where f(x) >= 0.
class DecisionFunction {
 public:
  virtual ~DecisionFunction() = default;

  // f at each point. Callers send few, large batches, since one may be a round trip to another process.
  [[nodiscard]] virtual std::vector<double> evaluate(const Points& points) const = 0;

  // If known, a distance below which f has no detail: 1/sqrt(gamma) for a Gaussian kernel.
  [[nodiscard]] virtual std::optional<double> length_scale() const { return std::nullopt; }

  // Whether f is a step function, so that its values at some points say little of those between.
  [[nodiscard]] virtual bool jumps() const { return false; }
};

}  // namespace svmrates
