#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace svmrates {

// The files, in order, that an item of `files` stands for: those in a folder, or those that match a pattern with *, ?,
// [...] or **. Hidden files, Python's caches and the output folders of studies are left out.
std::vector<std::filesystem::path> files_matching(const std::string& pattern, const std::filesystem::path& folder);

}  // namespace svmrates
