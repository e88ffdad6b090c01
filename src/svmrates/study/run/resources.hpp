#pragma once

#include "svmrates/study/run/run.hpp"

namespace svmrates {

int threads_for(const RunOptions& options);
std::size_t memory_budget_for(const RunOptions& options);
std::size_t largest_fit_bytes(const Plan& plan, const Records& records);

// Throws InputError if the plan cannot run as the options ask.
void require_runnable(const Plan& plan, const RunOptions& options);

}  // namespace svmrates
