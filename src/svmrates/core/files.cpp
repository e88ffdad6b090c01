#include "svmrates/core/files.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <system_error>

#include "svmrates/core/error.hpp"

namespace svmrates {

std::string read_file(const std::filesystem::path& path, std::uintmax_t max_bytes) {
  const auto refuse_above_limit = [&](std::uintmax_t bytes) {
    if (bytes > max_bytes) {
      throw InputError("{}: the file may have at most {} bytes, got at least {}", path.string(), max_bytes, bytes);
    }
  };
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError("{}: cannot be read: {}", path.string(), std::strerror(errno));
  if (std::filesystem::is_directory(path)) throw InputError("{}: must be a file, got a folder", path.string());
  std::string bytes;
  if (std::filesystem::is_regular_file(path)) {
    refuse_above_limit(std::filesystem::file_size(path));
    bytes.reserve(std::filesystem::file_size(path));
  }
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    refuse_above_limit(bytes.size());
  }
  if (stream.bad()) throw InputError("{}: cannot be read: {}", path.string(), std::strerror(errno));
  return bytes;
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
  const std::filesystem::path draft = path.parent_path() / fmt::format(".{}.{}", path.filename().string(), getpid());
  std::ofstream stream(draft, std::ios::binary);
  stream.write(content.data(), static_cast<std::streamsize>(content.size()));
  stream.close();
  if (!stream) {
    const int cause = errno;
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
  }
  std::filesystem::rename(draft, path);
}

}  // namespace svmrates
