#pragma once

#include <algorithm>
#include <cmath>

namespace svmrates {

// The decimals that an interval supports: its half-width keeps two digits if it starts with 1 or 2, and else one.
inline int supported_decimals(double half_width) {
  if (std::isnan(half_width)) return 0;
  return static_cast<int>(std::clamp(std::ceil(std::log10(3 / half_width)), 0.0, 6.0));
}

}  // namespace svmrates
