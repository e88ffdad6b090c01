#pragma once

#include "svmrates/study/results/results.hpp"

// What `check` decides. Each finding is one sentence on a rate that fails.
namespace svmrates {

// Whether `expect` covers any row of the plan.
bool has_gated_row(const Plan& plan);

std::vector<std::string> unmet_expectations(const StudyResult& result);

// How many rates a pass speaks of.
struct GateCoverage {
  std::size_t checked = 0;   // against a theorem or a stated beta
  std::size_t skipped = 0;   // rows that `expect` does not cover
  std::size_t compared = 0;  // with the baseline
};
GateCoverage gate_coverage(const StudyResult& result, const StudyResult* baseline = nullptr);

// Throws InputError unless each cell has one in the baseline that shares its samples, at 3 sizes or more, and a risk.
void require_baseline_for(const Plan& plan, const StudyResult& baseline);

// The slopes whose paired 95% interval reaches more than `margin` below the baseline's.
std::vector<std::string> worse_than_baseline(const StudyResult& result, const StudyResult& baseline, double margin);

}  // namespace svmrates
