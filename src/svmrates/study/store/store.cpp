#include "svmrates/study/store/store.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <system_error>

#include "svmrates/core/descriptors.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/study/store/record_format.hpp"

namespace svmrates {
namespace {

// The most work that a power cut can undo. A sync after every fit would cost more than a small fit does.
constexpr std::chrono::seconds kSyncInterval{5};

bool ends_a_line(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  return !stream.seekg(-1, std::ios::end) || stream.get() == '\n';
}

// Whether a crash can have left this as a store's only line: the start of a plan, then perhaps a power cut's zeros.
bool is_torn_first_record(std::string_view line) {
  line = line.substr(0, line.find_last_not_of('\0') + 1);
  const std::string plan = encode_record(PlanRecord{});
  const std::string_view opening = std::string_view(plan).substr(0, plan.find(':') + 2);
  return (line.starts_with(opening) || opening.starts_with(line)) && !nlohmann::json::accept(line);
}

// Returns 0, or the errno of the first step that failed.
int sync_and_close(std::FILE* file) {
  const int failure = fdatasync(fileno(file)) == 0 ? 0 : errno;
  return std::fclose(file) == 0 || failure != 0 ? failure : errno;
}

}  // namespace

std::filesystem::path store_path(const std::filesystem::path& folder) { return folder / "store.jsonl"; }

std::uintmax_t read_store(const std::filesystem::path& folder, const std::function<void(StoredRecord)>& take) {
  const std::string path = store_path(folder);
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError("{}: cannot be read: {}", path, std::strerror(errno));
  std::uintmax_t sound = 0;
  bool any_record = false;
  std::string line;
  for (std::size_t number = 1; std::getline(stream, line); ++number) {
    const std::size_t length = line.size() + (stream.eof() ? 0 : 1);
    if (line.ends_with('\r')) line.pop_back();
    if (stream.eof() && !is_intact(line) && (any_record || is_torn_first_record(line))) break;
    sound += length;
    if (line.empty()) continue;
    StoredRecord record;
    try {
      record = decode_record(line);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}. Nothing was changed; {}a line that you delete is computed again", path, number,
                       error.what(),
                       any_record ? "" : "if the file is your own, move it or give another --out; if not, ");
    }
    any_record = true;
    take(std::move(record));
  }
  if (stream.bad()) throw InputError("{}: cannot be read: {}", path, std::strerror(errno));
  return sound;
}

std::shared_ptr<Records> load_records(const std::filesystem::path& folder) {
  auto records = std::make_shared<Records>();
  read_store(folder, [&](StoredRecord record) { records->add(std::move(record)); });
  return records;
}

Store::Store(const std::filesystem::path& folder) : path_(store_path(folder)), file_(nullptr, sync_and_close) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError("{}: the output folder cannot be made: {}", folder.string(), error.message());
  constexpr mode_t kAllThatUmaskAllows = 0666;
  const int descriptor =
      above_standard_streams(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, kAllThatUmaskAllows));
  if (descriptor >= 0) file_.reset(fdopen(descriptor, "a"));
  if (!file_) throw InputError("{}: cannot be written: {}", path_.string(), std::strerror(errno));
  // The kernel drops the lock with the process, so a killed run leaves none behind.
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw std::system_error(errno, std::generic_category(), "cannot lock " + path_.string());
    throw InputError("{}: another svmrates is writing to this folder; wait for it, or give each its own --out",
                     folder.string());
  }
  const std::uintmax_t sound = read_store(folder, [&](StoredRecord record) { records_->add(std::move(record)); });
  if (sound < std::filesystem::file_size(path_)) std::filesystem::resize_file(path_, sound);
  if (!ends_a_line(path_)) write("\n");
}

void Store::write(std::string_view bytes) {
  if (!file_) throw std::logic_error(path_.string() + " is closed");
  const int descriptor = fileno(file_.get());
  while (!bytes.empty() && failure_ == 0) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) bytes.remove_prefix(written);
    if (written < 0 && errno != EINTR) failure_ = errno;
  }
  if (const auto now = std::chrono::steady_clock::now(); failure_ == 0 && now - last_sync_ > kSyncInterval) {
    last_sync_ = now;
    if (fdatasync(descriptor) != 0) failure_ = errno;
  }
  throw_if_failed();
}

void Store::close() {
  if (!file_) return;
  if (const int failure = sync_and_close(file_.release()); failure != 0) {
    throw std::system_error(
        failure, std::generic_category(),
        fmt::format("the last fits may not have reached {}; the same command computes any that are missing",
                    path_.string()));
  }
  throw_if_failed();
}

void Store::throw_if_failed() const {
  if (failure_ != 0) {
    throw std::system_error(
        failure_, std::generic_category(),
        fmt::format("finished fits are safe and the same command resumes, but {} cannot be written", path_.string()));
  }
}

// What is kept in memory is what a later run would read, so that a resumed study sees the very same values.
void Store::append(const StoredRecord& record) {
  const std::string line = encode_record(record);
  write(line + '\n');
  records_->add(decode_record(line));
}

}  // namespace svmrates
