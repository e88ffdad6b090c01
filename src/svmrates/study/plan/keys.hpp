#pragma once

#include <string>

#include "svmrates/study/plan/cell.hpp"

namespace svmrates {

// Raise this whenever calibration, tuning or the audit can give another result: stored fits are keyed by it.
inline constexpr int kStudyVersion = 1;

// Sets all of a cell's keys. `learner_settings` is the identity of the config's learner section.
void assign_keys(Cell& cell, const std::string& learner_settings);

// Sets the pilot size of a power schedule, and the keys that follow from it.
void set_pilot_size(Cell& cell, std::size_t pilot_size);

}  // namespace svmrates
