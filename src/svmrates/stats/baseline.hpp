#pragma once

#include <optional>

#include "svmrates/stats/verdict.hpp"

namespace svmrates {

// Sets a rate beside a baseline's, as judge() sets it beside theory's: is_at_least() holds only if the data show that
// it falls short by no more than `margin`. `difference` is paired_difference(now, baseline).
Verdict judge_against_baseline(const RateFit& now, const RateFit& baseline, const std::optional<Slope>& difference,
                               double margin);

}  // namespace svmrates
