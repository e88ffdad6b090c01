#include "svmrates/stats/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "svmrates/core/random.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kResamples = 200;

// Divides first, so that the sum of the largest doubles stays finite.
double mean_of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  return std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double v) { return sum + v / count; });
}

// Hyndman and Fan's type 8, which is nearly median-unbiased at every count: a bias that changed with the number of
// replicates would tilt the slope. Reorders the values.
double quantile_of(std::span<double> values, double level) {
  const auto count = static_cast<double>(values.size());
  const double position = std::clamp(level * count + (level - 2) / 3, 0.0, count - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::nth_element(values.begin(), below, values.end());
  if (below + 1 == values.end()) return *below;
  return std::lerp(*below, *std::min_element(below + 1, values.end()), position - std::floor(position));
}

// The draws depend on the count alone, so paired lists are resampled together.
std::vector<double> bootstrap_quantiles(std::span<const double> values, double level) {
  Rng rng = make_stream({.purpose = "bootstrap", .n = values.size()});
  std::vector<double> resample(values.size());
  std::vector<double> quantiles(kResamples);
  for (double& quantile : quantiles) {
    for (double& value : resample) value = values[rng() % values.size()];
    quantile = quantile_of(resample, level);
  }
  return quantiles;
}

}  // namespace

Spread spread_of(std::span<const double> values, Statistic statistic) {
  Spread spread{.deviations = {values.begin(), values.end()}};
  const auto count = static_cast<double>(values.size());
  double divisor = std::sqrt(count * (count - 1));
  if (statistic.quantile) {
    spread.value = quantile_of(spread.deviations, *statistic.quantile);
    spread.deviations = bootstrap_quantiles(values, *statistic.quantile);
    divisor = std::sqrt(kResamples - 1.0);
  } else {
    spread.value = mean_of(values);
  }
  const double centre = mean_of(spread.deviations);
  const bool varies = std::ranges::min(values) < std::ranges::max(values) && spread.value > 0;
  for (double& deviation : spread.deviations) deviation = varies ? (deviation - centre) / spread.value / divisor : 0;
  return spread;
}

std::size_t fewest_replicates(Statistic statistic) {
  if (!statistic.quantile) return 1;
  const double tail = std::max(std::min(*statistic.quantile, 1 - *statistic.quantile), 1e-15);
  return static_cast<std::size_t>(std::ceil((2 - tail) / (3 * tail)));
}

}  // namespace svmrates
