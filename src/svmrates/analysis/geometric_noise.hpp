#pragma once

#include <optional>
#include <vector>

#include "svmrates/core/estimate.hpp"
#include "svmrates/distributions/distribution.hpp"

namespace svmrates {

// G(t) = E |2 eta - 1| exp(-tau^2 / t), where tau is the distance to the decision boundary. On a manifold,
// distances run along it.
class GeometricNoise {
 public:
  explicit GeometricNoise(const Distribution& distribution);

  [[nodiscard]] double operator()(double t) const;
  // alpha in  G(t) ~ t^(alpha d / 2). Absent unless both classes occur.
  [[nodiscard]] std::optional<Estimate> exponent() const;

 private:
  struct Term {
    double square_distance;
    double stake;
    bool doubtful;  // among the very nearest, which are too few to trust, or with a margin of too few digits
  };

  [[nodiscard]] double doubtful_share(double t) const;

  int dimension_;
  double side_;
  bool has_positive_ = false;
  bool has_negative_ = false;
  std::vector<Term> terms_;  // by rising distance
};

}  // namespace svmrates
