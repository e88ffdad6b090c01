#pragma once

#include "svmrates/study/results/results.hpp"

namespace svmrates {

// Where a search ended at an edge, and how far the learner is from the best possible.
std::vector<std::string> worst_case_notes(const CellResult& result);

}  // namespace svmrates
