#pragma once

#include "svmrates/distributions/distribution.hpp"
#include "svmrates/theory/theorem.hpp"

namespace svmrates {

// All that a distribution states of itself, as theorems ask for it. `loss` is null for a learner that has none.
TheoryPoint theory_point(const Distribution& distribution, const Loss* loss);

}  // namespace svmrates
