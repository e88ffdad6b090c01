#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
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
  std::vector<std::string> environment = {};  // NAME=VALUE, beside the variables of this process
};

class ProcessTree;

// A running program with pipes to its standard streams. It and all that it starts end with this object, or with
// this process, however that ends.
class CommandProcess {
 public:
  using Seconds = std::chrono::duration<double>;

  // Throws StartFailure.
  explicit CommandProcess(const CommandLine& command);
  ~CommandProcess();
  CommandProcess(const CommandProcess&) = delete;
  CommandProcess& operator=(const CommandProcess&) = delete;

  // Begins a job: its exchanges may take this long in all, and earlier stderr is forgotten.
  void allow(Seconds time);

  // Sends the request and hands each line of the reply to `take`, until that returns false. Throws as fail()
  // does; if the program ended without ever writing a line, the exception is a StartFailure.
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

  // Waits up to `time` for a pipe to be ready, then moves what it can.
  void transfer(std::string_view& request, Seconds time);
  void read_errors();
  [[noreturn]] void fail_for_closed_output();
  // Kills the program, and returns the message for the exception.
  std::string give_up(const std::string& cause);

  Pipe input_;
  Pipe output_;
  Pipe errors_;
  std::unique_ptr<ProcessTree> tree_;
  std::string reply_;
  std::string error_text_;
  Seconds allowed_{};
  Seconds spent_{};
  bool failed_ = false;
  bool ever_replied_ = false;
};

}  // namespace svmrates
