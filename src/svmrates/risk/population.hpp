#pragma once

#include <cstddef>
#include <cstdint>

#include "svmrates/distributions/distribution.hpp"

namespace svmrates {

// Appends a quadrature rule for one stratum, from this many points of its cube: best a power of 2.
void append_stratum_nodes(const Stratum& stratum, std::size_t points, std::uint64_t seed, Nodes& nodes);

// A quadrature rule for the distribution, for functions with no detail below `length_scale`. The weights sum to 1.
// Where that would take more than about `max_nodes`, the rule is thinned to that many.
Nodes population_nodes(const Distribution& distribution, double length_scale, std::size_t max_nodes = 1 << 18);

// A rule as a sample: a node of weight w is a label +1 of weight w eta, and a label -1 of weight w (1 - eta).
Sample weighted_sample(const Nodes& nodes);

}  // namespace svmrates
