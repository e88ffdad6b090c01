#pragma once

#include <string>

#include "svmrates/study/plan/cell.hpp"

namespace svmrates {

// Raise this whenever calibration, tuning or the audit can give another result: stored fits are keyed by it.
inline constexpr int kStudyVersion = 1;

void assign_keys(Cell& cell);

// Sets the pilot size of a power schedule, and the keys that follow from it.
void set_pilot_size(Cell& cell, std::size_t pilot_size);

// Of the search for the worst law at n, and of the fits on one law. Each begins with the key of the cell's fits.
std::string search_key(const Cell& cell, std::size_t n);
std::string law_key(const Cell& cell, std::size_t law);

}  // namespace svmrates
