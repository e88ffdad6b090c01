#pragma once

#include "svmrates/study/results/results.hpp"

namespace svmrates {

CellResult analyse_cell(Cell cell, const Records& records);

// The rows of a cell before any fit: which theorem bounds which risk, and which rows `expect` covers.
std::vector<RateRow> planned_rows(const Cell& cell);

}  // namespace svmrates
