#pragma once

#include <filesystem>

namespace svmrates {

// Whether anything has this name, even a link that leads nowhere.
bool is_taken(const std::filesystem::path& path);

// Whether it is a regular file, and not a link to one.
bool is_plain_file(const std::filesystem::path& path);

// The first of NAME.EXT, NAME-2.EXT, NAME-3.EXT, ... that is not taken.
std::filesystem::path free_name_like(const std::filesystem::path& path);

}  // namespace svmrates
