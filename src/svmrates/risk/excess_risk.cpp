#include "svmrates/risk/excess_risk.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/risk/arc_integral.hpp"
#include "svmrates/risk/strata_integral.hpp"

namespace svmrates {
namespace {

// A loss is a difference of numbers near 1, so a surrogate excess has this much rounding error.
constexpr double kSurrogateResolution = 1e-15;

// The square error that each risk may have.
PerRisk allowed_errors(const RiskSums& total, double resolution, const RiskOptions& options) {
  PerRisk allowed{};
  for (int kind = 0; kind < kRiskKinds; ++kind) {
    const bool asked = kind == kZeroOneRisk ? options.zero_one : options.surrogate;
    const double floor = kind == kZeroOneRisk ? resolution : kSurrogateResolution;
    const double error = total.value[kind] > floor ? options.tolerance * total.value[kind] : floor;
    allowed[kind] = asked ? error * error : kInfinity;
  }
  return allowed;
}

// What one part may have, given that the other keeps its errors or brings them down to half of the whole.
PerRisk left_over(const PerRisk& allowed, const RiskSums& other) {
  PerRisk rest{};
  for (int kind = 0; kind < kRiskKinds; ++kind) {
    rest[kind] = allowed[kind] - std::min(other.square_error[kind], allowed[kind] / 2);
  }
  return rest;
}

}  // namespace

ExcessRisk excess_risk(const Distribution& distribution, const DecisionFunction& f, const Loss& loss,
                       const RiskOptions& options) {
  const Partition partition = distribution.partition(f.length_scale());
  Integrand integrand(f, loss, distribution.dimension());
  ArcIntegral arcs(partition, integrand, f.length_scale());
  StrataIntegral strata(partition.strata, integrand, options.seed);
  const auto budget = [&] {
    return std::max(options.max_evaluations, integrand.evaluations()) - integrand.evaluations();
  };

  RiskSums total;
  PerRisk allowed{};
  do {
    total = arcs.sums();
    total += strata.sums();
    allowed = allowed_errors(total, partition.resolution, options);
  } while (arcs.refine(left_over(allowed, strata.sums()), budget()) ||
           strata.refine(left_over(allowed, arcs.sums()), budget()));

  const auto estimate = [&](RiskKind kind) { return Estimate{total.value[kind], std::sqrt(total.square_error[kind])}; };
  return {.zero_one = estimate(kZeroOneRisk),
          .surrogate = estimate(kSurrogateRisk),
          .clipped = estimate(kClippedRisk),
          .resolution = partition.resolution + (total.value[kZeroOneRisk] == 0 ? strata.unseen_risk() : 0),
          .converged = std::ranges::equal(total.square_error, allowed, std::less_equal{}),
          .largest_value = integrand.largest_value(),
          .evaluations = integrand.evaluations()};
}

}  // namespace svmrates
