#pragma once

#include <optional>
#include <vector>

#include "svmrates/study/store/records.hpp"

// Calibration picks a power schedule's constants by the least true surrogate risk at the pilot size.
namespace svmrates {

SearchSpace calibration_space(const Cell& cell);

// Either the probes to compute next, or the result.
struct CalibrationStep {
  std::vector<ProbeRecord> wanted = {};
  std::optional<CalibrationRecord> result = {};
};

// Replays the search over the stored probes.
CalibrationStep next_calibration_step(const Cell& cell, const Records& records);

// The mean surrogate excess risk of a candidate on the first `replicates` pilot samples. NaN if a fit fails.
double probe_risk(const Cell& cell, std::size_t pilot_size, Hyperparameters at, std::size_t replicates);

// c1 and c2 of a power schedule, as (lambda, gamma) at n = 1. Absent while the calibration is.
std::optional<Hyperparameters> schedule_constants(const Cell& cell, const Records& records);

// lambda_n = c1 n^-a and gamma_n = c2 n^b.
Hyperparameters scheduled(Hyperparameters constants, ScheduleExponents exponents, double n);

// The stored schedule at n or, before calibration or without a schedule, a typical point: for estimates of cost.
Hyperparameters typical_hyperparameters(const Cell& cell, const Records& records, std::size_t n);

}  // namespace svmrates
