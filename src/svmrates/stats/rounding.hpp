#pragma once

#include <algorithm>
#include <cmath>

namespace svmrates {

// The decimals that an interval supports: its half-width keeps two digits if it starts with 1 or 2, and else one.
inline int supported_decimals(double half_width) {
  if (std::isnan(half_width)) return 0;
  return static_cast<int>(std::clamp(std::ceil(std::log10(3 / half_width)), 0.0, 6.0));
}

// Theory's beta is printed with this many decimals, or with those of the interval beside it if they are more.
inline constexpr int kTheoryDecimals = 3;

// The fewest decimals, no fewer than `least` or than the interval supports, at which each printed end lies on the same
// side of beta - tolerance and of beta + tolerance as the exact end does, whether beta is taken exact or as printed.
int verdict_decimals(double low, double high, double beta, double tolerance, int least = 0);

}  // namespace svmrates
