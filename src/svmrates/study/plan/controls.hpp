#pragma once

#include <vector>

#include "svmrates/study/plan/cell.hpp"

// Controls are cells that are wrong on purpose. They show what a study's sizes and replicates can tell apart.
namespace svmrates {

// The controls of one cell; none unless it runs a power schedule.
std::vector<CellSpec> controls_of(const Cell& cell);

// Spoils a cell in the way that its `spec.control` names.
void apply_control(Cell& cell);

}  // namespace svmrates
