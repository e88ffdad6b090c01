#pragma once

#include <memory>

#include "svmrates/distributions/cells/cell_law.hpp"
#include "svmrates/distributions/tiling.hpp"

// Each tiling keeps a reference to its first argument, and is null in more than three dimensions.
namespace svmrates {

std::shared_ptr<const Tiling> make_cell_tiling(const CellLayout& layout);

}  // namespace svmrates
