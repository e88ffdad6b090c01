#pragma once

#include <cstdint>
#include <string>

#include "svmrates/core/limits.hpp"
#include "svmrates/io/data/records.hpp"

namespace svmrates {

// The content of a user's file, or of standard input for "-". It may be compressed by gzip, bzip2, xz or zstd, or be
// the only file in a zip or tar archive.
class InputFile {
 public:
  // Throws InputError, also if there are more than `max_bytes` once it is decompressed.
  explicit InputFile(const std::string& path, std::size_t max_bytes = limits::kDataBytes);

  [[nodiscard]] NamedText text() const { return {name_, bytes_}; }

 private:
  std::string name_;
  std::string bytes_;
};

}  // namespace svmrates
