#pragma once

#include "svmrates/study/plan/cell.hpp"

namespace svmrates {

// Sets a cell's theorems and, for a power schedule, its exponents, or else the obstacle to having any.
// The distribution, the learner and its schedule or tuning must be in place.
void attach_theory(Cell& cell, Parameters& schedule, Parameters& expect);

}  // namespace svmrates
