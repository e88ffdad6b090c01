#include "svmrates/io/data/input_file.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <memory>

#include "svmrates/core/error.hpp"
#include "svmrates/core/files.hpp"

namespace svmrates {
namespace {

class Unpacker {
 public:
  Unpacker(std::string_view name, std::string_view packed) : name_(name) {
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_zip, archive_read_support_format_tar,
          archive_read_support_format_raw, archive_read_support_format_empty}) {
      support(reader_.get());
    }
    if (archive_read_open_memory(reader_.get(), packed.data(), packed.size()) != ARCHIVE_OK) refuse_damage();
  }

  // Moves to the next file, past folders and the metadata that macOS adds.
  bool next_file() {
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(reader_.get(), &entry);
      if (status == ARCHIVE_EOF) return false;
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse_damage();
      const char* path = archive_entry_pathname(entry);
      const bool metadata = path != nullptr && std::string_view(path).starts_with("__MACOSX/");
      if (archive_entry_filetype(entry) == AE_IFREG && !metadata) return true;
    }
  }

  [[nodiscard]] bool is_bare(int filter) const {
    return archive_format(reader_.get()) == ARCHIVE_FORMAT_RAW && archive_filter_code(reader_.get(), 0) == filter;
  }

  std::string read(std::size_t max_bytes) {
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const auto size = archive_read_data(reader_.get(), block.data(), block.size())) {
      if (size < 0) refuse_damage();
      if (bytes.size() + static_cast<std::size_t>(size) > max_bytes) {
        throw InputError("{}: the file may have at most {} bytes once decompressed, got more", name_, max_bytes);
      }
      bytes.append(block.data(), static_cast<std::size_t>(size));
    }
    return bytes;
  }

 private:
  [[noreturn]] void refuse_damage() const {
    const char* cause = archive_error_string(reader_.get());
    throw InputError("{}: cannot be decompressed: {}", name_, cause != nullptr ? cause : "it is damaged or cut short");
  }

  std::string_view name_;
  std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(), archive_read_free};
};

// libarchive skips gzip's check. The file ends with the CRC-32 and the length of its last member's content.
bool matches_gzip_trailer(std::string_view packed, std::string_view content) {
  std::array<unsigned char, 8> trailer{};
  if (packed.size() < trailer.size()) return false;
  std::copy(packed.end() - trailer.size(), packed.end(), trailer.begin());
  const std::size_t length = boost::endian::load_little_u32(&trailer[4]);
  if (length > content.size()) return false;
  boost::crc_32_type checksum;
  checksum.process_bytes(content.substr(content.size() - length).data(), length);
  return checksum.checksum() == boost::endian::load_little_u32(trailer.data());
}

}  // namespace

InputFile::InputFile(const std::string& path, std::size_t max_bytes)
    : name_(path == "-" ? "stdin" : path), bytes_(read_file(path == "-" ? "/dev/stdin" : path, max_bytes)) {
  if (bytes_.empty()) return;
  Unpacker unpacker(name_, bytes_);
  const bool found = unpacker.next_file();
  if (unpacker.is_bare(ARCHIVE_FILTER_NONE)) return;
  std::string content = found ? unpacker.read(max_bytes) : "";
  if (unpacker.is_bare(ARCHIVE_FILTER_GZIP) && !matches_gzip_trailer(bytes_, content)) {
    throw InputError("{}: cannot be decompressed: its checksum is wrong, so it is damaged", name_);
  }
  if (found && unpacker.next_file()) {
    throw InputError("{}: must hold one table, got a workbook or an archive of several files; save the table as CSV",
                     name_);
  }
  bytes_ = std::move(content);
}

}  // namespace svmrates
