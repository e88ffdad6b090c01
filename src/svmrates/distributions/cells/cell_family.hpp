#pragma once

#include <memory>
#include <optional>

#include "svmrates/distributions/cells/cell_law.hpp"
#include "svmrates/distributions/noise.hpp"

namespace svmrates {

// Where the mass lies that is not on the cells with a sign.
enum class SpareMass { far_point, tied_cells };

// N0, the number of cells at scale 1.
double coarsest_cells(int dimension);

// Reads `scale`. At scale rho there are N0 rho^-d cells, and a mass of order rho^m has |2 eta - 1| = amplitude rho^g.
// The result is the law at the fixed scale, or at 1, with signs 0; its scaled_family() has the others.
std::shared_ptr<const Distribution> make_cell_family(Parameters& parameters, int dimension, const Noise& noise,
                                                     SpareMass spare);

}  // namespace svmrates
