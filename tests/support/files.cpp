#include "support/files.hpp"

#include <cstdlib>
#include <stdexcept>

#include "svmrates/core/files.hpp"

namespace svmrates::testing {

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(SVMRATES_SOURCE_DIR) / relative;
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "svmrates-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view content) const {
  replace_file(folder_ / name, content);
  return path(name);
}

}  // namespace svmrates::testing
