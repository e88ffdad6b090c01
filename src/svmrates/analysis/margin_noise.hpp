#pragma once

#include <optional>
#include <vector>

#include "svmrates/core/estimate.hpp"
#include "svmrates/distributions/distribution.hpp"

namespace svmrates {

// The law of |2 eta - 1|, on a quadrature rule that reaches far into its lower tail.
class MarginNoise {
 public:
  explicit MarginNoise(const Distribution& distribution);

  // kappa in  P(|2 eta - 1| <= t) ~ t^kappa.
  [[nodiscard]] Estimate tsybakov_exponent() const;
  // v in  E (phi(y f) - phi(y f*))^2 ~ E_phi(f)^v, along the worst bounded f: those that are f* but for a set on
  // which they take the wrong one of -1 and 1, with the set chosen to give the most variance for its excess.
  // Absent if the loss overflows there.
  [[nodiscard]] std::optional<Estimate> variance_power(const Loss& loss) const;

 private:
  struct Atom {
    double margin;
    double weight;
  };

  std::vector<Atom> atoms_;  // by rising margin
};

}  // namespace svmrates
