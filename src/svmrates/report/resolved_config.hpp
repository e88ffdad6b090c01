#pragma once

#include <string>

#include "svmrates/study/results/results.hpp"

namespace svmrates {

// A config that lists each cell of the study as a case, with every default filled in.
std::string resolved_config(const StudyResult& result);

}  // namespace svmrates
