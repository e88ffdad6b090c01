#pragma once

#include "svmrates/study/results/results.hpp"

// The hyperparameters of a study, as its outputs state them.
namespace svmrates {

// Those of all cells, each name once, in order of appearance.
std::vector<Hyperparameter> hyperparameters_in(const StudyResult& result);

// That of the schedule or, under tuning, the one measured.
std::optional<double> exponent_of(const CellResult& cell, const std::string& name);
std::optional<double> constant_of(const CellResult& cell, const std::string& name);

// "lambda = 0.1 n^-0.75", or "lambda ~ n^-0.75" before calibration.
std::string power_law_text(const CellResult& cell, const PowerLawValue& value);

}  // namespace svmrates
