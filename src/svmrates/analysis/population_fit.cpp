#include "svmrates/analysis/population_fit.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/core/error.hpp"
#include "svmrates/risk/population.hpp"

namespace svmrates {
namespace {

constexpr int kPopulationRounds = 4;
constexpr std::size_t kExactSolverNodes = 1 << 12;  // its time grows with the square

double excess_on_rule(const Nodes& nodes, const DecisionFunction& f, const Loss& loss) {
  const std::vector<double> values = f.evaluate(nodes.x);
  double total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) total += nodes.weight[i] * loss.excess(nodes.margin[i], values[i]);
  return total;
}

}  // namespace

// The true objective of any f bounds A from above. A fit gains on its own rule what it loses between the nodes, so
// the difference of its two objectives shows how far above.
PopulationFit fit_population(const Distribution& distribution, const ModelSpec& spec, double lambda, double gamma,
                             const PopulationOptions& options) {
  if (spec.hard_margin || !spec.kernel->positive_definite()) {
    throw InputError("the population minimiser needs a soft margin and a positive definite kernel");
  }
  const bool on_grid = is_served_by_grid(spec, distribution.dimension()) && distribution.dimension() <= 3;
  const std::size_t max_nodes = on_grid ? options.max_nodes : std::min(options.max_nodes, kExactSolverNodes);
  double scale = spec.kernel->uses_gamma() ? 1 / std::sqrt(gamma) : kInfinity;
  scale = std::min(scale, distribution.feature_length());
  FitOptions solver{.gap = distribution.dimension() == 1 ? 1e-7 : 1e-4};

  PopulationFit result;
  for (int round = 0; round < kPopulationRounds; ++round) {
    const Nodes nodes = population_nodes(distribution, scale, max_nodes);
    result.fit = fit(weighted_sample(nodes), spec, lambda, gamma, solver);
    result.risk = excess_risk(distribution, *result.fit.function, *spec.loss, {.tolerance = options.tolerance / 3});
    const double value = result.risk.surrogate.value + lambda * result.fit.norm * result.fit.norm;
    const double coarseness =
        std::abs(result.risk.surrogate.value - excess_on_rule(nodes, *result.fit.function, *spec.loss));
    const double unsolved = result.fit.gap * result.fit.objective;
    result.regularised_error = {value, result.risk.surrogate.error + coarseness + unsolved};

    const double third = options.tolerance * value / 3;
    result.converged = result.regularised_error.error <= 3 * third;
    const bool finer_rule = coarseness > third && 2 * nodes.size() < max_nodes;
    const bool smaller_gap = unsolved > third && result.fit.finished();
    if (result.converged || !(finer_rule || smaller_gap)) break;
    if (finer_rule) scale /= distribution.intrinsic_dimension() == 1 ? 4 : 2;
    if (smaller_gap) solver.gap = std::max(third / result.fit.objective / 2, 1e-12);
  }
  return result;
}

}  // namespace svmrates
