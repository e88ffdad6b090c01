#include "svmrates/core/paths.hpp"

#include <fmt/format.h>

namespace svmrates {

bool is_taken(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::exists(std::filesystem::symlink_status(path, absent));
}

bool is_plain_file(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(std::filesystem::symlink_status(path, absent));
}

std::filesystem::path free_name_like(const std::filesystem::path& path) {
  std::filesystem::path free = path;
  for (int number = 2; is_taken(free); ++number) {
    free.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
  }
  return free;
}

}  // namespace svmrates
