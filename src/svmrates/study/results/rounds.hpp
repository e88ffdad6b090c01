#pragma once

#include <map>

#include "svmrates/study/results/series.hpp"

// The rounds of replicates that a precision target asks for.
namespace svmrates {

// By n, a first round of successful fits.
using TrialFits = std::map<std::size_t, std::vector<FitRecord>>;

// The counts that the rounds should end at, from trials at one size or more. Empty if no further round is expected.
std::vector<std::size_t> foreseen_replicates(const Cell& cell, const TrialFits& trials);

}  // namespace svmrates
