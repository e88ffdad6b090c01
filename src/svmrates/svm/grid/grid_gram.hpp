#pragma once

#include "svmrates/svm/dual/gram.hpp"
#include "svmrates/svm/grid/lattice.hpp"

namespace svmrates {

// The Gaussian kernel as an inner product of features on a grid. Needs Lattice::is_possible.
std::unique_ptr<Gram> make_grid_gram(const Sample& sample, const BoundingBox& box, double gamma, int taps,
                                     double shift);

}  // namespace svmrates
