#pragma once

#include "svmrates/theory/theorem.hpp"

namespace svmrates {

// Reads a user's question: `alpha`, `kappa`, `dimension`, `s`, `r`, `p`, `zeta`, `lambda-exponent` and `loss`.
TheoryPoint read_theory_point(Parameters& parameters);

}  // namespace svmrates
