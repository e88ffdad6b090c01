#pragma once

#include <set>
#include <string>

#include "svmrates/study/results/results.hpp"

// Plain text about sizes, theorems and tolerances, for every output that is meant for reading.
namespace svmrates {

// Sizes above this are written as powers.
inline constexpr std::size_t kLargestPlainSize = std::size_t{1} << 20U;

// "4096", "2^40" or "1.5e+09".
std::string size_text(std::size_t n);

// The s that the theorem was given, if its rate depends on one.
std::optional<double> smoothness_used(const Cell& cell, const std::string& theorem);
// "jankova-9", "xz-1 with s = 1.5" or "minimax-balance (ours, not a theorem)".
std::string theorem_title(const Cell& cell, const std::string& theorem);
// The same without s.
std::string theorem_name(const Cell& cell, const std::string& theorem);

// The decimals at which a curve's interval contradicts none of its verdicts. Absent if it has no verdict or no slope.
std::optional<int> curve_decimals(const CellResult& cell, std::size_t curve);
// Theory's beta, to set beside an interval that has these decimals.
std::string theory_text(double beta, std::optional<int> decimals);

// "cell 3", or "cells 1, 2".
std::string cells_text(const std::set<std::size_t>& numbers, std::string_view dash = "-");
// "0.05", or "0.02 (cells 1, 2) or 0.03 (cell 3)".
std::string tolerances_text(const StudyResult& result);

// Whether any cell has a surrogate risk to show.
bool has_surrogate(const StudyResult& result);

}  // namespace svmrates
