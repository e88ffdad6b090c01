#include "svmrates/analysis/oracle_bound.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/analysis/population_fit.hpp"

namespace svmrates {

bool oracle_bound_applies(const Distribution& distribution, const ModelSpec& spec) {
  return spec.loss->is_hinge() && distribution.exponents().kappa == kInfinity;
}

std::vector<OraclePoint> trace_oracle_bound(const Distribution& distribution, const ModelSpec& spec, double lambda,
                                            double gamma, std::uint64_t seed) {
  constexpr std::size_t kFirstSize = 256;
  constexpr std::size_t kLastSize = 16384;
  const double d = distribution.intrinsic_dimension();
  const double gamma_exponent = 2 / ((distribution.exponents().alpha.value_or(kInfinity) + 2) * d);
  std::vector<OraclePoint> points;
  for (std::size_t n = kFirstSize; n <= kLastSize; n *= 4) {
    const double growth = static_cast<double>(n) / kFirstSize;
    const double logs = std::pow(std::log(static_cast<double>(n)) / std::log(kFirstSize), d + 1);
    OraclePoint point{.n = n,
                      .lambda = lambda * std::pow(growth, gamma_exponent * d / 2 - 1) * logs,
                      .gamma = gamma * std::pow(growth, gamma_exponent)};
    for (std::size_t replicate = 0; replicate < kOracleReplicates; ++replicate) {
      Rng rng = make_stream({.seed = seed, .purpose = "oracle bound", .n = n, .replicate = replicate});
      const FitResult fitted = fit(distribution.draw(n, rng), spec, point.lambda, point.gamma, {.gap = 1e-4});
      const ExcessRisk risk = excess_risk(distribution, *fitted.function, *spec.loss, {.zero_one = false});
      point.excess = std::max(point.excess, risk.surrogate.value);
    }
    point.bound = 2 * fit_population(distribution, spec, 8 * point.lambda, point.gamma).regularised_error.value +
                  64 * point.lambda;
    points.push_back(point);
  }
  return points;
}

}  // namespace svmrates
