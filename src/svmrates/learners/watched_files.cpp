#include "svmrates/learners/watched_files.hpp"

#include <fnmatch.h>

#include <algorithm>

namespace svmrates {
namespace {

bool is_watched(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  std::error_code ignored;
  return !name.starts_with('.') && name != "__pycache__" && !std::filesystem::exists(path / "store.jsonl", ignored);
}

}  // namespace

std::vector<std::filesystem::path> files_matching(const std::string& pattern, const std::filesystem::path& folder) {
  // The pattern is a folder without wildcards, and what must follow it.
  const std::size_t wildcard = pattern.find_first_of("*?[");
  const bool whole_folder = wildcard == std::string::npos;
  const std::size_t split = whole_folder ? pattern.size() : pattern.rfind('/', wildcard) + 1;
  const std::filesystem::path base = folder / pattern.substr(0, split);
  const bool any_depth = whole_folder || pattern.find("**") != std::string::npos;
  std::string rest = whole_folder ? "*" : pattern.substr(split);
  for (std::size_t at = 0; (at = rest.find("**/", at)) != std::string::npos;) rest.erase(at + 1, 2);

  std::vector<std::filesystem::path> files;
  std::error_code unreadable;
  for (std::filesystem::recursive_directory_iterator entry(base, unreadable), end; entry != end; ++entry) {
    const std::string relative = entry->path().lexically_relative(base).string();
    const bool matches = fnmatch(rest.c_str(), relative.c_str(), FNM_LEADING_DIR | (any_depth ? 0 : FNM_PATHNAME)) == 0;
    const bool watched = is_watched(entry->path());
    if (watched && matches && entry->is_regular_file()) files.push_back(entry->path());
    const bool may_match_below = matches || any_depth || entry.depth() < std::ranges::count(rest, '/');
    if (!watched || !may_match_below) entry.disable_recursion_pending();
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace svmrates
