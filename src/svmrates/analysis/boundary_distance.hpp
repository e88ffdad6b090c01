#pragma once

#include <vector>

#include "svmrates/distributions/distribution.hpp"

namespace svmrates {

// tau at each node: its distance to where 2 eta - 1 is zero or has the other sign, found from margin() alone.
// The search runs both ways along each of the first 8 axes, and combines the distances r_j as for a plane:
// tau^-2 = sum r_j^-2. For other shapes that is right up to a bounded factor. Infinite where no boundary is met.
std::vector<double> boundary_distances(const Distribution& distribution, const Nodes& nodes);

}  // namespace svmrates
