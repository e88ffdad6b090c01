#pragma once

#include "svmrates/study/results/results.hpp"

namespace svmrates {

// The caveats of a cell whose rows are complete: failures, gaps, broken assumptions, doubtful accuracy.
std::vector<std::string> notes_on(const CellResult& result, const Records& records);

}  // namespace svmrates
