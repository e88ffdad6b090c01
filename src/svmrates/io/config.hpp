#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "svmrates/study/results.hpp"
#include "svmrates/study/spec.hpp"

namespace svmrates {

// Expands a config's lists and cases into cells; make_plan() then checks their values.
// Throws InputError, which names `source`.
StudySpec parse_config(std::string_view text, const std::string& source);
StudySpec load_config(const std::filesystem::path& path);

// A config that lists each cell of the study as a case, with every default filled in.
std::string resolved_config(const StudyResult& result);

}  // namespace svmrates
