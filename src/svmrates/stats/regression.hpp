#pragma once

#include <optional>
#include <span>
#include <vector>

#include "svmrates/stats/slope.hpp"

namespace svmrates {

// One size on the log-log plot.
struct LogPoint {
  double x = 0;
  double y = 0;
  double variance = 0;  // of y; NaN if unknown
  double degrees_of_freedom = 0;
};

// The leading sizes, up to the first whose error is zero.
std::vector<LogPoint> log_points(std::span<const SizeSummary> points);

// Whether the replicates tell the noise at every size.
bool has_variances(std::span<const LogPoint> points);

// The unweighted line and its interval; absent if the points can give no interval.
std::optional<Slope> regress(std::span<const LogPoint> points);

// The fit of exp(-c n^r), if it explains the points clearly better than any of the power laws tried.
// `then_vanishes`: the error is zero at all larger n.
std::optional<ExponentialDecay> detect_exponential_decay(std::span<const LogPoint> points, bool then_vanishes);

}  // namespace svmrates
