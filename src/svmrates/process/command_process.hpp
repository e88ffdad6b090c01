#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace svmrates {

// The executable file of this name on PATH or, if the name has a slash, from `folder`.
std::optional<std::filesystem::path> find_program(const std::string& name, const std::filesystem::path& folder);

struct CommandLine {
  std::filesystem::path program;
  std::vector<std::string> words;  // the first is the program's name
  std::filesystem::path folder;
};

// A running program with pipes to its standard streams. It ends with this object, or with this process.
class CommandProcess {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit CommandProcess(const CommandLine& command);
  ~CommandProcess();
  CommandProcess(const CommandProcess&) = delete;
  CommandProcess& operator=(const CommandProcess&) = delete;

  // Begins a job: its exchanges may take this long in all, and earlier stderr is forgotten.
  void allow(Seconds time);

  // Sends the request and hands each line of the reply to `take`, until that returns false.
  void exchange(std::string_view request, const std::function<bool(std::string_view)>& take);

  // Kills the program and throws std::runtime_error, with the cause and the end of its stderr.
  [[noreturn]] void fail(const std::string& cause);
  [[nodiscard]] bool failed() const { return failed_; }

 private:
  class Pipe {
   public:
    Pipe();
    ~Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    static void close_end(int& end);

    int read_end = -1;
    int write_end = -1;
  };

  [[noreturn]] void become(const CommandLine& command, char* const* arguments, pid_t parent) const;
  // Waits up to `time` for a pipe to be ready, then moves what it can.
  void transfer(std::string_view& request, Seconds time);
  void read_errors();
  std::string ending();

  Pipe input_;
  Pipe output_;
  Pipe errors_;
  pid_t pid_ = -1;
  std::shared_future<std::string> ended_;  // how: "exited with status 1"
  std::string reply_;
  std::string error_text_;
  Seconds allowed_{};
  Seconds spent_{};
  bool failed_ = false;
};

}  // namespace svmrates
