#pragma once

#include "svmrates/study/results/results.hpp"

namespace svmrates {

// No learner can beat the majority vote on random signs. If the cell's mean 0-1 risk is below the vote's at some size,
// by more than chance allows, says where.
std::optional<std::string> beats_the_vote(const CellResult& result);

// The mean 0-1 risk of the successful fits at a size, over the lower bound there.
std::optional<double> ratio_to_lower_bound(const SizeResult& size);

}  // namespace svmrates
