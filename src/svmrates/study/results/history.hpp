#pragma once

#include "svmrates/study/results/results.hpp"

namespace svmrates {

// What each stored plan changed against the one before, so that no study is grown or trimmed until it fits, unseen.
std::vector<Extension> extensions_of(const std::vector<PlanRecord>& plans);

}  // namespace svmrates
