#pragma once

#include <string>

#include "svmrates/stats/slope.hpp"

namespace svmrates {

enum class Verdict { tight, faster, consistent, slower, inconclusive, vanishes };

std::string to_string(Verdict verdict);

// Sets the interval beside theory's beta. A fit with no slope is `vanishes` if it does, and else `inconclusive`.
Verdict judge(const RateFit& fit, double beta, double tolerance);
Verdict judge(const Slope& slope, double beta, double tolerance);

// Whether the error falls at least as fast as theory says: tight, faster, consistent or vanishes.
bool is_at_least(Verdict verdict);

}  // namespace svmrates
