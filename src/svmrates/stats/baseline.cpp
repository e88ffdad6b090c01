#include "svmrates/stats/baseline.hpp"

namespace svmrates {

Verdict judge_against_baseline(const RateFit& now, const RateFit& baseline, const std::optional<Slope>& difference,
                               double margin) {
  if (now.vanishes_from) return judge(now, baseline.slope ? baseline.slope->beta : 0, margin);
  if (baseline.vanishes_from) return now.slope ? Verdict::slower : Verdict::inconclusive;
  if (!difference) return Verdict::inconclusive;
  // Rare failures count only as far as they exceed the baseline's own.
  RateFit paired{.slope = difference, .rare_failures = now.rare_failures};
  if (paired.rare_failures && baseline.rare_failures) {
    paired.rare_failures->beta_drop -= baseline.rare_failures->beta_drop;
  }
  return judge(paired, 0, margin);
}

}  // namespace svmrates
