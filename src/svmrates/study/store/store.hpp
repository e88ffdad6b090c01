#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

#include "svmrates/study/store/records.hpp"

namespace svmrates {

std::filesystem::path store_path(const std::filesystem::path& folder);

// Hands over each record of a folder's store, and returns how many bytes hold them: a torn last line is not among
// those. Needs no lock. Throws InputError with the file and line of any other damage.
std::uintmax_t read_store(const std::filesystem::path& folder, const std::function<void(StoredRecord)>& take);
std::shared_ptr<Records> load_records(const std::filesystem::path& folder);

// A folder's records, open for appending by this process alone.
class Store {
 public:
  // Creates the folder if need be. Throws InputError if another process has it open, or the file is no store.
  explicit Store(const std::filesystem::path& folder);

  // Once this returns, the record survives the death of the process. Throws std::system_error, as on a full disk.
  void append(const StoredRecord& record);

  // Syncs and closes the file, which frees the folder for others; records() stays. Throws std::system_error, since NFS
  // may report a failed write only now. The destructor does the same, but cannot report.
  void close();

  [[nodiscard]] std::shared_ptr<const Records> records() const { return records_; }

 private:
  void write(std::string_view bytes);
  void throw_if_failed() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::shared_ptr<Records> records_ = std::make_shared<Records>();
  std::chrono::steady_clock::time_point last_sync_ = std::chrono::steady_clock::now();
  int failure_ = 0;  // errno of a failed write, after which the file may end in a torn line
};

}  // namespace svmrates
