#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "svmrates/distributions/distribution.hpp"
#include "svmrates/svm/model_spec.hpp"

namespace svmrates {

// Janková's Theorem 6: with high probability  E_phi(f_n) <= 2 A(8 lambda, gamma) + 4 lambda (16 + c/eta_0),
// if lambda >= c gamma^(d/2) (log n)^(d+1) / n. The constant c is unknown, so only the shape can be tested: along
// such a lambda_n, the ratio of the two sides must stay bounded.
struct OraclePoint {
  std::size_t n = 0;
  double lambda = 0;
  double gamma = 0;
  double excess = 0;  // the largest hinge excess of kOracleReplicates fits
  double bound = 0;   // with c = 0, its least value
};

inline constexpr std::size_t kOracleReplicates = 16;

// Whether the theorem's assumptions hold: the hinge loss, and kappa = inf.
bool oracle_bound_applies(const Distribution& distribution, const ModelSpec& spec);

// From n = 256, with this lambda and gamma, to n = 16384. Gamma grows as in Theorem 7.
std::vector<OraclePoint> trace_oracle_bound(const Distribution& distribution, const ModelSpec& spec, double lambda,
                                            double gamma, std::uint64_t seed);

}  // namespace svmrates
