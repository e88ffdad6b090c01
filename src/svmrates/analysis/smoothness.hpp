#pragma once

#include <optional>

#include "svmrates/core/estimate.hpp"
#include "svmrates/distributions/distribution.hpp"

namespace svmrates {

// Differences of this order cannot see a smoothness above it.
inline constexpr int kDifferenceOrder = 8;

// The Sobolev smoothness s of the loss's minimiser f*, from its modulus of smoothness on the domain: the L2 norm of
// a high difference of f* with step h falls like h^s. Infinite from kDifferenceOrder - 1, and absent if f*
// is infinite somewhere.
std::optional<Estimate> measure_smoothness(const Distribution& distribution, const Loss& loss);

}  // namespace svmrates
