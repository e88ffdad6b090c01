#pragma once

#include <optional>

#include "svmrates/distributions/distribution.hpp"

namespace svmrates {

// How the entropy log N(eps) of the Gaussian RKHS's unit ball grows on a distribution's points. What is measured is
// its lower bound  sum_j max(0, log(sqrt(mu_j) / eps)),  with mu_j the eigenvalues of K/n.
struct EntropyExponents {
  double in_gamma = 0;            // at a fixed eps
  double in_log_precision = 0;    // in log(1/eps), at a fixed gamma
  double power_law_in_gamma = 0;  // of the least C with log N(eps) <= C / eps at every eps
};

// Absent where the dimension is too high for a few hundred points to resolve any kernel.
std::optional<EntropyExponents> measure_entropy(const Distribution& distribution);

}  // namespace svmrates
