#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "svmrates/core/estimate.hpp"
#include "svmrates/core/range.hpp"

namespace svmrates {

// The errors measured at one sample size: finite, not negative, one for each independent replicate.
struct Replicates {
  double n = 0;
  std::vector<double> values = {};
  double resolution = 0;  // a summary at or below this cannot be told from zero
};

// Which summary of the replicates is followed along n.
struct Statistic {
  std::optional<double> quantile = {};  // in (0, 1); the mean if absent
};

struct SizeSummary {
  double n = 0;
  std::size_t replicates = 0;
  double value = 0;
  double standard_error = kNaN;  // over replicates; NaN for a single one
  double degrees_of_freedom = 0;
  bool zero = false;                         // at or below the resolution
  std::optional<Estimate> local_slope = {};  // from the size before to this one, with its standard error
  double resolution = 0;
  std::size_t nonzero = 0;  // replicates above the resolution
};

// One summary for each size that has values, in increasing order of n. Sizes must be distinct.
std::vector<SizeSummary> summarise(std::span<const Replicates> sizes, Statistic statistic = {});

}  // namespace svmrates
