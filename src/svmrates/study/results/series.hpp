#pragma once

#include <optional>
#include <span>
#include <vector>

#include "svmrates/study/store/records.hpp"

// From stored fits to the values whose slope is taken.
namespace svmrates {

// The surrogate excess that the theorem speaks of: clipped, or as it is.
Risk surrogate_risk(const Claim& claim);
// That of the cell's first theorem.
Risk surrogate_risk(const Cell& cell);

// The successful fits among the first `count` replicates at n, where this risk is measured.
std::vector<const FitRecord*> successful_fits(const Cell& cell, const Records& records, std::size_t n,
                                              std::size_t count, Risk risk = Risk::zero_one);

std::vector<Replicates> excess_series(const Cell& cell, const Records& records, std::span<const std::size_t> counts,
                                      Risk risk);

// The replicates wanted at each size, given what is stored.
struct Wanted {
  std::vector<std::size_t> counts = {};
  std::optional<PrecisionState> precision = {};  // under a precision target; `more` while a round is unfinished
  std::vector<std::size_t> foreseen = {};        // the counts that the rounds should end at; known after the first
};

// Under a precision target, replays the rounds from the first, so the answer never depends on how the fits came.
Wanted wanted_replicates(const Cell& cell, const Records& records);

}  // namespace svmrates
