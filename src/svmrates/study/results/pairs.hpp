#pragma once

#include "svmrates/study/results/results.hpp"

namespace svmrates {

// Whether two cells draw the same sample for each n and replicate.
bool share_samples(const Cell& a, const Cell& b);

// False for the surrogate risks of different losses, which are different quantities, and where there is no loss.
bool comparable(const Cell& a, const Cell& b, Risk risk);

// The first cell's slope less the second's, on the fits that succeeded in both.
std::optional<Slope> slope_difference(const CellResult& first, const CellResult& second, Risk risk);

// Differences within each group of cells that share samples: all pairs of a small group, else each against the first.
std::vector<PairedSlopes> paired_slopes(const std::vector<CellResult>& cells);

}  // namespace svmrates
