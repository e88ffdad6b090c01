#pragma once

#include "svmrates/compat/learners.hpp"
#include "svmrates/study/results/results.hpp"

// Superseded by the functions on Schedule and Risk.
namespace svmrates {

PowerSchedule read_power_schedule(Parameters& schedule, const ModelSpec& model);
Hyperparameters scheduled(const Hyperparameters& constants, ScheduleExponents exponents, double n);
SearchSpace calibration_space(const Cell& cell);
double probe_risk(const Cell& cell, std::size_t pilot_size, const Hyperparameters& at, std::size_t replicates);
void assign_keys(Cell& cell, const std::string& learner_settings);

using Excess = double FitRecord::*;
Excess surrogate_of(const Claim& claim);
Excess surrogate_of(const Cell& cell);
std::vector<Replicates> excess_series(const Cell& cell, const Records& records, std::span<const std::size_t> counts,
                                      Excess excess);
bool comparable(const Cell& a, const Cell& b, const std::string& risk);
std::optional<Slope> slope_difference(const CellResult& first, const CellResult& second, const std::string& risk);

}  // namespace svmrates
