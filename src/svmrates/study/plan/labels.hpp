#pragma once

#include <vector>

#include "svmrates/study/plan/cell.hpp"

namespace svmrates {

// Sets each cell's `settings` and `label`, so that no two cells read the same.
void label_cells(std::vector<Cell>& cells);

}  // namespace svmrates
