#pragma once

#include <string>

#include "svmrates/study/store/records.hpp"

namespace svmrates {

// This program, this machine and this moment. `command` is how the user started the run.
Provenance current_provenance(const std::string& command);

// The provenance without its time and command.
Provenance program_of(Provenance provenance);

}  // namespace svmrates
