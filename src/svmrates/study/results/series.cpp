#include "svmrates/study/results/series.hpp"

#include <algorithm>

#include "svmrates/study/measure/task.hpp"

namespace svmrates {
namespace {

bool round_is_complete(const Cell& cell, const Records& records, std::span<const std::size_t> counts) {
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const Records::Series& series = records.fits(cell.keys.fits, cell.spec.sizes[i]);
    if (static_cast<std::size_t>(std::distance(series.begin(), series.lower_bound(counts[i]))) < counts[i])
      return false;
  }
  return true;
}

// The target holds for both risks, unless the config names the one that matters.
Round round_after(const Cell& cell, const Records& records, std::span<const std::size_t> counts) {
  std::vector<double> costs;
  for (const std::size_t n : cell.spec.sizes) costs.push_back(fit_cost(n));
  std::vector<Round> rounds;
  const auto consider = [&](Excess excess) {
    rounds.push_back(
        next_round(excess_series(cell, records, counts, excess), costs, *cell.replicates.precision, cell.statistic));
  };
  if (cell.expectation.risk != "surrogate") consider(&FitRecord::excess_zero_one);
  if (cell.expectation.risk != "zero-one") consider(surrogate_of(cell));
  return combine_rounds(rounds);
}

// A round asks for values, and a failed fit gives none. A size at which most fits fail gets no more.
std::vector<std::size_t> making_up_for_failures(const Cell& cell, const Records& records,
                                                std::vector<std::size_t> counts, const Round& round) {
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const std::size_t values = successful_fits(cell, records, cell.spec.sizes[i], counts[i]).size();
    if (2 * values < counts[i]) continue;
    counts[i] = std::min(counts[i] + round.replicates[i] - values, cell.replicates.precision->max_replicates);
  }
  return counts;
}

}  // namespace

Excess surrogate_of(const Claim& claim) {
  const bool clipped = claim.rate && claim.rate->risk == BoundedRisk::clipped_surrogate;
  return clipped ? &FitRecord::excess_clipped : &FitRecord::excess_surrogate;
}

Excess surrogate_of(const Cell& cell) {
  return surrogate_of(cell.comparisons.empty() ? Claim{} : cell.comparisons.front().claim);
}

std::vector<const FitRecord*> successful_fits(const Cell& cell, const Records& records, std::size_t n,
                                              std::size_t count) {
  std::vector<const FitRecord*> fits;
  for (const auto& [replicate, fit] : records.fits(cell.keys.fits, n)) {
    if (replicate >= count) break;
    if (fit.succeeded()) fits.push_back(&fit);
  }
  return fits;
}

std::vector<Replicates> excess_series(const Cell& cell, const Records& records, std::span<const std::size_t> counts,
                                      Excess excess) {
  std::vector<Replicates> series;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    Replicates& size = series.emplace_back(Replicates{.n = static_cast<double>(cell.spec.sizes[i])});
    for (const FitRecord* fit : successful_fits(cell, records, cell.spec.sizes[i], counts[i])) {
      size.values.push_back(fit->*excess);
      size.resolution = std::max(size.resolution, fit->resolution);
    }
  }
  return series;
}

Wanted wanted_replicates(const Cell& cell, const Records& records) {
  if (!cell.runs()) return {.counts = std::vector<std::size_t>(cell.spec.sizes.size())};
  Wanted wanted{.counts = cell.replicates.counts(cell.spec.sizes)};
  if (!cell.replicates.precision) return wanted;
  wanted.precision = PrecisionState::more;
  while (wanted.precision == PrecisionState::more && round_is_complete(cell, records, wanted.counts)) {
    const Round round = round_after(cell, records, wanted.counts);
    wanted.precision = round.state;
    if (round.state != PrecisionState::more) break;
    const std::vector<std::size_t> counts = making_up_for_failures(cell, records, wanted.counts, round);
    if (counts == wanted.counts) wanted.precision = PrecisionState::capped;
    wanted.counts = counts;
  }
  return wanted;
}

}  // namespace svmrates
