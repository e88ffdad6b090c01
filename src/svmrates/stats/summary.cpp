#include "svmrates/stats/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "svmrates/stats/spread.hpp"

namespace svmrates {
namespace {

SizeSummary summarise_size(const Replicates& size, Statistic statistic) {
  // Sorted, so that the order of the replicates changes no bit.
  std::vector<double> values = size.values;
  std::ranges::sort(values);
  const auto [value, deviations] = spread_of(values, statistic);
  const double variance = std::inner_product(deviations.begin(), deviations.end(), deviations.begin(), 0.0);
  return {.n = size.n,
          .replicates = values.size(),
          .value = value,
          .standard_error = values.size() > 1 ? value * std::sqrt(variance) : kNaN,
          .degrees_of_freedom = static_cast<double>(values.size()) - 1,
          .zero = value <= size.resolution,
          .resolution = size.resolution,
          .nonzero = static_cast<std::size_t>(values.end() - std::ranges::upper_bound(values, size.resolution))};
}

// log(e0 / e1) / log(n1 / n0), with its error by the delta method.
Estimate local_slope(const SizeSummary& from, const SizeSummary& to) {
  const double step = std::log(to.n / from.n);
  return {.value = (std::log(from.value) - std::log(to.value)) / step,
          .error = std::hypot(from.standard_error / from.value, to.standard_error / to.value) / step};
}

}  // namespace

std::vector<SizeSummary> summarise(std::span<const Replicates> sizes, Statistic statistic) {
  std::vector<SizeSummary> points;
  for (const Replicates& size : sizes) {
    if (!size.values.empty()) points.push_back(summarise_size(size, statistic));
  }
  std::ranges::sort(points, {}, &SizeSummary::n);
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (!points[i - 1].zero && !points[i].zero) points[i].local_slope = local_slope(points[i - 1], points[i]);
  }
  return points;
}

}  // namespace svmrates
