#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "svmrates/config/spec.hpp"

namespace svmrates {

// Expands a config's lists and cases into cells; make_plan() then checks their values.
// Throws InputError, which names `source`.
StudySpec parse_config(std::string_view text, const std::string& source);
StudySpec load_config(const std::filesystem::path& path);

}  // namespace svmrates
