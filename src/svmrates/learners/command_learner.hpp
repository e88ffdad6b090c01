#pragma once

#include <filesystem>
#include <memory>

#include "svmrates/core/parameters.hpp"
#include "svmrates/learners/learner.hpp"

namespace svmrates {

// A learner that is another program, spoken to as docs/external-learners.md describes. Reads `command`, `files` and
// `timeout`. Paths are relative to `folder`, in which the program runs.
//
// This call only reads files, and throws InputError if one is missing; the first train() starts the program. A crash,
// a time-out or a malformed reply throws std::runtime_error, with the end of the program's stderr on the same line.
std::shared_ptr<const Learner> make_command_learner(Parameters& parameters, const std::filesystem::path& folder);

}  // namespace svmrates
