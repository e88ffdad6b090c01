#pragma once

#include <cstddef>
#include <vector>

#include "svmrates/core/random.hpp"
#include "svmrates/core/sample.hpp"

// How a learning curve draws on a data set.
namespace svmrates {

// The rows by class and then by value: the same for every order in which a file may list them.
Sample in_canonical_order(const Sample& data);

// n rows, in increasing order, with both classes in the proportions of the whole. `ordered` is in canonical order.
std::vector<std::size_t> stratified_rows(const Sample& ordered, std::size_t n, Rng& rng);

// Gives each feature mean 0 and variance 1 on the training points, and treats the others alike. A feature that is
// constant in training becomes 0.
void standardise(Points& training, Points& others);

}  // namespace svmrates
