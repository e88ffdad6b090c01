// The best rate of any classifier when eta itself is Hölder smooth. No loss enters, and no kernel.
#include <cmath>

#include "svmrates/core/error.hpp"
#include "svmrates/theory/statements.hpp"

namespace svmrates::statements {

// beta = s (1 + kappa) / (2 s + d). The matching lower bound needs s kappa <= d.
Rate audibert_tsybakov(const TheoryPoint& point) {
  constexpr double kProductRounding = 1e-9;  // lets kappa be d/s rounded for print
  if (!point.holder_s) throw InputError("needs s, the Hölder exponent of eta");
  const double s = need("s", point.holder_s, Range::positive_or_infinite());
  const double kappa = need("kappa", point.kappa, kKappaRange);
  if (kappa > 0 && s * kappa > point.dimension * (1 + kProductRounding)) {
    throw InputError("needs s * kappa <= d = {}, got {} * {}", point.dimension, s, kappa);
  }
  if (!point.strong_density) throw InputError("needs a density that is bounded above and away from 0");
  Rate rate{.beta = (1 + kappa) / (2 + point.dimension / s),
            .notes = {"Here s is the Hölder exponent of eta, and the density is bounded above and away from 0.",
                      "A local polynomial rule attains this rate, and no learner has a better worst case."},
            .uses_s = true};
  if (std::isinf(s)) rate.notes.emplace_back("At s = inf this value is a limit as s grows.");
  return rate;
}

}  // namespace svmrates::statements
