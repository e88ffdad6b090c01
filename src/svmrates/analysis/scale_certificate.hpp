#pragma once

#include "svmrates/analysis/certificate.hpp"

namespace svmrates {

// Measures, from scale 1 to the smallest, the constant of each assumption that a scaled family states.
// The distribution's scaled_family() must be set.
ConstantsOverScales measure_over_scales(const Distribution& distribution);

}  // namespace svmrates
