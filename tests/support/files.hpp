#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace svmrates::testing {

// A path inside the checkout, such as "configs/quick.json".
std::filesystem::path source_path(std::string_view relative);

// A new, empty folder that is removed with the object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::string path(std::string_view name = "") const { return folder_ / name; }
  // Writes the file and returns its path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace svmrates::testing
