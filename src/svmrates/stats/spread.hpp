#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "svmrates/stats/summary.hpp"

namespace svmrates {

// A statistic of some replicates, with deviations relative to it whose squares sum to the variance of its logarithm.
// The deviations of two equally long lists pair up, so their differences give the variance of the log ratio.
struct Spread {
  double value = 0;
  std::vector<double> deviations = {};
};

Spread spread_of(std::span<const double> values, Statistic statistic);

// Below this count the statistic would be an extrapolation from the extreme replicate.
std::size_t fewest_replicates(Statistic statistic);

}  // namespace svmrates
