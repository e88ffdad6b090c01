#include "svmrates/risk/strata_integral.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/risk/sobol.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kFirstPoints = 8;
constexpr std::size_t kSearchPoints = 1024;  // for each shift, in the search for a first mistake
constexpr std::size_t kMaxGrowth = 4;        // of a stratum in one round
constexpr double kGainOfDoubling = 2.8;      // in variance: 2 for Monte Carlo, 2^1.5 across an edge in the plane

}  // namespace

void StrataIntegral::Tally::add(std::size_t shift, std::span<const NodeCost> costs, std::size_t copies) {
  Tally sum = *this;  // a local copy stays in registers
  PerRisk total = totals[shift];
  for (std::size_t i = 0; i < costs.size(); i += copies) {
    PerRisk point{};
    for (const NodeCost& cost : costs.subspan(i, copies)) {
      point[kZeroOneRisk] += cost.lead < 0 ? cost.stake : 0;
      point[kSurrogateRisk] += cost.surrogate;
      point[kClippedRisk] += cost.clipped;
      sum.stake += cost.stake;
      sum.staked_lead += cost.stake * cost.lead;
      if (cost.stake > 0) sum.smallest_lead = std::min(sum.smallest_lead, cost.lead);
    }
    for (int kind = 0; kind < kRiskKinds; ++kind) {
      total[kind] += point[kind];
      sum.lowest[kind] = std::min(sum.lowest[kind], point[kind]);
      sum.highest[kind] = std::max(sum.highest[kind], point[kind]);
    }
  }
  *this = sum;
  totals[shift] = total;
}

// The error is twice the standard error of the mean over the shifts. Across a jump that is parallel to an axis all
// shifts can agree by chance, so it is never less than what two points could change.
RiskSums StrataIntegral::Tally::sums() const {
  RiskSums result;
  const auto points = static_cast<double>(count);
  for (int kind = 0; kind < kRiskKinds; ++kind) {
    for (const PerRisk& total : totals) result.value[kind] += total[kind] / (points * kShifts);
    for (const PerRisk& total : totals) {
      const double deviation = total[kind] / points - result.value[kind];
      result.square_error[kind] += 4 * deviation * deviation / (kShifts * (kShifts - 1));
    }
    const double two_points = 2 * (highest[kind] - lowest[kind]) / (points * kShifts);
    result.square_error[kind] = std::max(result.square_error[kind], two_points * two_points);
  }
  return result;
}

double StrataIntegral::Tally::unseen_risk() const {
  const bool close = smallest_lead >= 0 && stake > 0 && smallest_lead < 0.2 * staked_lead / stake;
  const auto points = static_cast<double>(count * kShifts);
  return close ? stake / (points * points) : 0;
}

StrataIntegral::StrataIntegral(const std::vector<Stratum>& strata, Integrand& integrand, std::uint64_t seed)
    : strata_(strata), integrand_(integrand), seed_(derive_key(seed, 0)), tallies_(strata.size()) {
  extend(std::vector<std::size_t>(strata.size(), kFirstPoints));
}

RiskSums StrataIntegral::sums() const {
  RiskSums total;
  for (const Tally& tally : tallies_) total += tally.sums();
  return total;
}

double StrataIntegral::unseen_risk() const {
  double total = 0;
  for (const Tally& tally : tallies_) total += tally.unseen_risk();
  return total;
}

void StrataIntegral::plan(int kind, double allowed, std::vector<std::size_t>& counts) const {
  std::vector<double> errors;
  double total = 0;
  for (std::size_t s = 0; s < tallies_.size(); ++s) {
    errors.push_back(tallies_[s].sums().square_error[kind]);
    for (std::size_t count = tallies_[s].count; count < counts[s]; count *= 2) errors[s] /= kGainOfDoubling;
    total += errors[s];
  }
  const auto gain = [&](std::size_t s) { return errors[s] / static_cast<double>(counts[s] * strata_[s].copies); };
  while (total > allowed) {
    std::size_t best = 0;
    for (std::size_t s = 1; s < errors.size(); ++s) best = gain(s) > gain(best) ? s : best;
    if (counts[best] >= kMaxGrowth * tallies_[best].count) return;
    counts[best] *= 2;
    total -= errors[best] * (1 - 1 / kGainOfDoubling);
    errors[best] /= kGainOfDoubling;
  }
}

bool StrataIntegral::refine(const PerRisk& allowed, std::size_t budget) {
  std::vector<std::size_t> counts;
  for (const Tally& tally : tallies_) {
    // Shifts that all missed a rare mistake agree perfectly, so their spread alone would end the search too soon.
    const bool search = tally.count < kSearchPoints && std::pow(4 * tally.unseen_risk(), 2) > allowed[kZeroOneRisk];
    counts.push_back(search ? kMaxGrowth * tally.count : tally.count);
  }
  for (int kind = 0; kind < kRiskKinds; ++kind) plan(kind, allowed[kind], counts);
  std::size_t cost = 0;
  for (std::size_t s = 0; s < counts.size(); ++s) cost += (counts[s] - tallies_[s].count) * kShifts * strata_[s].copies;
  if (cost == 0 || cost > budget) return false;
  extend(counts);
  return true;
}

void StrataIntegral::extend(const std::vector<std::size_t>& counts) {
  Nodes nodes = integrand_.empty_nodes();
  std::vector<Run> runs;
  for (std::size_t s = 0; s < strata_.size(); ++s) {
    const Stratum& stratum = strata_[s];
    const std::size_t longest_run = integrand_.batch_size() / (kShifts * stratum.copies);
    for (std::size_t first = tallies_[s].count; first < counts[s]; first += longest_run) {
      runs.push_back({s, std::min(longest_run, counts[s] - first)});
      const SobolRun sobol(stratum.sides.size(), first, runs.back().count);
      Points cube{.dimension = static_cast<int>(stratum.sides.size())};
      cube.coordinates.reserve(kShifts * runs.back().count * stratum.sides.size());
      for (std::size_t shift = 0; shift < kShifts; ++shift) {
        sobol.append_shifted(derive_key(seed_, s * kShifts + shift), cube);
      }
      stratum.map(cube, nodes);
      if (nodes.size() < integrand_.batch_size()) continue;
      record(nodes, runs);
      nodes = integrand_.empty_nodes();
      runs.clear();
    }
  }
  record(nodes, runs);
}

void StrataIntegral::record(const Nodes& nodes, const std::vector<Run>& runs) {
  const std::vector<NodeCost> costs = integrand_(nodes);
  std::span<const NodeCost> rest(costs);
  for (const Run& run : runs) {
    const std::size_t size = run.count * strata_[run.stratum].copies;
    for (std::size_t shift = 0; shift < kShifts; ++shift, rest = rest.subspan(size)) {
      tallies_[run.stratum].add(shift, rest.first(size), strata_[run.stratum].copies);
    }
    tallies_[run.stratum].count += run.count;
  }
}

}  // namespace svmrates
