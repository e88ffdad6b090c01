#pragma once

#include <optional>
#include <span>
#include <string>

#include "svmrates/stats/summary.hpp"

namespace svmrates {

// The largest sizes, as far down as the error is zero, less the first of them if only the rest are well resolved.
std::span<const SizeSummary> lasting_zeros(std::span<const SizeSummary> points, double slow_beta);

struct Doubt {
  std::string reason;
  std::string remedy;
};

// Why the zeros among the points do not show that the error vanishes, rather than falls like n^-slow_beta.
// Absent if they do show it, or if there are none.
std::optional<Doubt> doubt_about_zeros(std::span<const SizeSummary> points, Statistic statistic, double slow_beta);

}  // namespace svmrates
