#pragma once

#include <set>
#include <string>

#include "svmrates/study/results/results.hpp"

// Plain-text phrases that the tables, the figures and the page must agree on.
namespace svmrates {

// From 1, as every output numbers the cells.
std::size_t cell_number(const StudyResult& result, const CellResult& cell);
// "1, 2, 5-9".
std::string number_ranges(const std::set<std::size_t>& numbers, std::string_view dash = "-");

// For a row with a verdict, enough decimals that its interval cannot seem to contradict it.
std::optional<int> decimals_of(const CellResult& cell, const RateRow& row);
// By default, to the decimals that the interval supports: "0.41" and "[0.37, 0.45]".
std::string rounded_beta(const Slope& slope, std::optional<int> decimals = {});
std::string rounded_interval(const Slope& slope, std::optional<int> decimals = {});

// Whether the cell is a control, or has a schedule that is not its theorem's.
bool off_schedule(const Cell& cell);
// "mean", or "0.9 quantile".
std::string summary_name(const Cell& cell);
// "given", or "oracle constants, from 64 samples of size 256".
std::string constants_origin(const Schedule& schedule);

// Empty if the study is finished.
std::string unfinished_warning(const StudyResult& result);
// Empty if the config is as it was at the folder's first run.
std::string extension_warning(const StudyResult& result);

}  // namespace svmrates
