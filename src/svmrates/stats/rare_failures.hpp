#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "svmrates/stats/slope.hpp"

namespace svmrates {

// `points` are the means of `sizes`, and all positive.
std::optional<RareFailures> find_rare_failures(std::span<const Replicates> sizes, std::span<const SizeSummary> points);

// The fits without a failure, at the larger sizes, that would show that the failures stop.
std::size_t fits_to_rule_out(const RareFailures& failures);

// Such as "at n = 512, 2 of 64 fits carry 80% of the mean", for the size where a few fits carry most. Absent if at no
// size do a tenth of the fits, or one of at least 8, carry two thirds of the mean.
std::optional<std::string> dominated_mean(std::span<const Replicates> sizes);

}  // namespace svmrates
