#include "svmrates/analysis/margin_noise.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "svmrates/analysis/power_law.hpp"
#include "svmrates/risk/population.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMarginPoints = 1 << 17;
constexpr std::size_t kFewestAtoms = 64;   // below a level, for the mass there to be trusted
constexpr double kSmallestMargin = 1e-12;  // below it, eta has too few digits

}  // namespace

MarginNoise::MarginNoise(const Distribution& distribution) {
  const Distribution& own = distribution.intrinsic();
  const std::vector<Stratum> strata = own.strata(1e-12 * own.feature_length());
  const std::size_t points = std::bit_ceil(kMarginPoints / strata.size() / (1 + own.dimension() / 32));
  for (std::size_t s = 0; s < strata.size(); ++s) {
    Nodes nodes{.x = {.dimension = own.dimension()}};
    append_stratum_nodes(strata[s], points, s, nodes);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (nodes.weight[i] > 0) atoms_.push_back({std::abs(nodes.margin[i]), nodes.weight[i]});
    }
  }
  std::ranges::stable_sort(atoms_, {}, &Atom::margin);
}

Estimate MarginNoise::tsybakov_exponent() const {
  const double high = atoms_.back().margin;
  if (high == 0) return {0, 0};
  const double low = std::max(atoms_.at(kFewestAtoms).margin, kSmallestMargin * high);
  if (atoms_.front().margin >= low * (1 - 1e-9)) return {kInfinity, 0};  // the least margin is positive and has mass
  std::vector<double> below{0};
  for (const Atom& atom : atoms_) below.push_back(below.back() + atom.weight);
  return limiting_power(
      [&](double t) { return below[std::ranges::upper_bound(atoms_, t, {}, &Atom::margin) - atoms_.begin()]; }, low,
      high);
}

std::optional<Estimate> MarginNoise::variance_power(const Loss& loss) const {
  struct Flip {
    double cost;  // the excess for a unit of variance
    double variance;
  };
  std::vector<Flip> flips;
  for (const auto& [margin, weight] : atoms_) {
    const double best = loss.minimiser(margin);
    const auto term = [&](double probability, double label) {
      return probability > 0 ? probability * std::pow(loss.value(-label) - loss.value(label * best), 2) : 0;
    };
    const double variance = term((1 + margin) / 2, 1) + term((1 - margin) / 2, -1);
    if (!std::isfinite(variance)) return std::nullopt;
    flips.push_back({std::max(loss.excess(margin, -1) / variance, kSmallestMargin), weight * variance});
  }
  std::ranges::stable_sort(flips, {}, &Flip::cost);
  std::vector<double> excess{0};
  std::vector<double> variance{0};
  std::size_t first = kFewestAtoms;
  for (const Flip& flip : flips) {
    if (flip.cost < 1000 * kSmallestMargin) first = std::max(first, excess.size());
    excess.push_back(excess.back() + flip.cost * flip.variance);
    variance.push_back(variance.back() + flip.variance);
  }
  if (first == flips.size()) return Estimate{0, 0};  // variance at no cost, everywhere
  const auto frontier = [&](double budget) {
    const auto k = std::upper_bound(excess.begin(), excess.end() - 1, budget) - excess.begin() - 1;
    return variance[k] + (budget - excess[k]) / flips[k].cost;
  };
  return limiting_power(frontier, excess[first], excess.back());
}

}  // namespace svmrates
