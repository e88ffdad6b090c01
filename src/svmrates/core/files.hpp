#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace svmrates {

// The bytes of a file or pipe. Throws InputError if it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::uintmax_t max_bytes = UINTMAX_MAX);

// Creates or replaces a file and its folders, so that a reader or a crash meets the old content or the new.
// Throws std::system_error.
void replace_file(const std::filesystem::path& path, std::string_view content);

}  // namespace svmrates
