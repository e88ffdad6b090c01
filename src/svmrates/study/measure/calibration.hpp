#pragma once

#include <optional>
#include <vector>

#include "svmrates/study/store/records.hpp"

// Calibration picks a power schedule's constants by the least true risk at the pilot size.
namespace svmrates {

// Either the probes to compute next, or the result.
struct CalibrationStep {
  std::vector<ProbeRecord> wanted = {};
  std::optional<CalibrationRecord> result = {};
};

// Replays the search over the stored probes.
CalibrationStep next_calibration_step(const Cell& cell, const Records& records);

// The constants of a power schedule: its values at n = 1. Absent while the calibration is.
std::optional<Hyperparameters> schedule_constants(const Cell& cell, const Records& records);

// The stored schedule at n or, before calibration or without a schedule, a typical point: for estimates of cost.
Hyperparameters typical_hyperparameters(const Cell& cell, const Records& records, std::size_t n);

}  // namespace svmrates
