#include "svmrates/stats/verdict.hpp"

#include <array>

namespace svmrates {

std::string to_string(Verdict verdict) {
  constexpr std::array kNames{"tight", "faster", "consistent", "slower", "inconclusive", "vanishes"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Verdict judge(const RateFit& fit, double beta, double tolerance) {
  if (fit.slope) return judge(*fit.slope, beta, tolerance);
  return fit.vanishes_from ? Verdict::vanishes : Verdict::inconclusive;
}

Verdict judge(const Slope& slope, double beta, double tolerance) {
  if (beta - tolerance <= slope.low && slope.high <= beta + tolerance) return Verdict::tight;
  if (slope.low > beta + tolerance) return Verdict::faster;
  if (slope.low >= beta - tolerance) return Verdict::consistent;
  if (slope.high < beta - tolerance) return Verdict::slower;
  return Verdict::inconclusive;
}

bool is_at_least(Verdict verdict) { return verdict != Verdict::slower && verdict != Verdict::inconclusive; }

}  // namespace svmrates
