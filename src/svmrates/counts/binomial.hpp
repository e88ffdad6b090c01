#pragma once

#include <cstdint>

#include "svmrates/distributions/tiling.hpp"

namespace svmrates {

// How many of `count` points fall on the first of two parts with these masses: binomial, with
// p = first / (first + second). Exact for counts up to 2^50, and for p however near to 0 or 1.
// The masses must be >= 0 and not both 0.
std::uint64_t draw_binomial(std::uint64_t count, double first, double second, KeyedStream& stream);

}  // namespace svmrates
