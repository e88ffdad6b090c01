#pragma once

#include "svmrates/study/results/results.hpp"

// What `check` decides. Each finding is one sentence on a rate that fails.
namespace svmrates {

// Whether `expect` covers any row of the plan.
bool has_gated_row(const Plan& plan);

std::vector<std::string> unmet_expectations(const StudyResult& result);

// Throws InputError unless each cell has one in the baseline that shares its samples, at 3 sizes or more.
void require_baseline_for(const Plan& plan, const StudyResult& baseline);

// The slopes whose paired 95% interval lies wholly more than `margin` below the baseline's.
std::vector<std::string> worse_than_baseline(const StudyResult& result, const StudyResult& baseline, double margin);

}  // namespace svmrates
