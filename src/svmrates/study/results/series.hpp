#pragma once

#include <optional>
#include <span>
#include <vector>

#include "svmrates/study/store/records.hpp"

// From stored fits to the values whose slope is taken.
namespace svmrates {

// One of the excess risks of a fit.
using Excess = double FitRecord::*;

// The surrogate excess that the theorem speaks of: clipped, or as it is.
Excess surrogate_of(const Claim& claim);
// That of the cell's first theorem.
Excess surrogate_of(const Cell& cell);

// The successful fits among the first `count` replicates at n.
std::vector<const FitRecord*> successful_fits(const Cell& cell, const Records& records, std::size_t n,
                                              std::size_t count);

std::vector<Replicates> excess_series(const Cell& cell, const Records& records, std::span<const std::size_t> counts,
                                      Excess excess);

// The replicates wanted at each size, given what is stored.
struct Wanted {
  std::vector<std::size_t> counts = {};
  std::optional<PrecisionState> precision = {};  // under a precision target; `more` while a round is unfinished
};

// Under a precision target, replays the rounds from the first, so the answer never depends on how the fits came.
Wanted wanted_replicates(const Cell& cell, const Records& records);

}  // namespace svmrates
