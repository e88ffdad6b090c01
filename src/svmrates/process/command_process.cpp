#include "svmrates/process/command_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>
#include <system_error>
#include <utility>

#include "svmrates/core/text.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kKeptErrorBytes = 4000;
constexpr std::size_t kLongestReplyLine = 1000;
constexpr std::chrono::milliseconds kTimeToExit{500};

std::system_error system_failure(const char* what) { return {errno, std::generic_category(), what}; }

// Appends what the pipe holds. The result is read()'s: 0 at the end, and negative if it is empty for now.
ssize_t append_from(int pipe, std::string& text) {
  std::array<char, 1 << 16> block;
  const ssize_t count = read(pipe, block.data(), block.size());
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  return count;
}

// Leaves the program a zombie, so that its number cannot pass to another process while we may still signal it.
std::string await_end(pid_t pid) {
  siginfo_t info{};
  while (waitid(P_PID, static_cast<id_t>(pid), &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  kill(-pid, SIGKILL);  // whatever it started would hold the pipes open
  return fmt::format("{} {}", info.si_code == CLD_EXITED ? "exited with status" : "was ended by signal",
                     info.si_status);
}

}  // namespace

std::optional<std::filesystem::path> find_program(const std::string& name, const std::filesystem::path& folder) {
  const char* path = std::getenv("PATH");
  std::istringstream places(name.find('/') == std::string::npos && path != nullptr ? path : ".");
  for (std::string place; std::getline(places, place, ':');) {
    std::filesystem::path program = folder / place / name;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

CommandProcess::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw system_failure("cannot open a pipe to the command");
  read_end = ends[0];
  write_end = ends[1];
}

CommandProcess::Pipe::~Pipe() {
  close_end(read_end);
  close_end(write_end);
}

void CommandProcess::Pipe::close_end(int& end) {
  if (end >= 0) close(std::exchange(end, -1));
}

// Runs in the child. A group of its own spares it the terminal's Ctrl-C, which would pass for a crash.
void CommandProcess::become(const CommandLine& command, char* const* arguments, pid_t parent) const {
  sigset_t none;
  sigemptyset(&none);
  if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
      sigprocmask(SIG_SETMASK, &none, nullptr) == 0 && dup2(input_.read_end, STDIN_FILENO) >= 0 &&
      dup2(output_.write_end, STDOUT_FILENO) >= 0 && dup2(errors_.write_end, STDERR_FILENO) >= 0 &&
      chdir(command.folder.c_str()) == 0) {
    execv(command.program.c_str(), arguments);
  }
  constexpr std::string_view kMessage = "it could not be started; a script needs a #! line that names its interpreter";
  [[maybe_unused]] const ssize_t written = write(errors_.write_end, kMessage.data(), kMessage.size());
  _exit(127);
}

CommandProcess::CommandProcess(const CommandLine& command) {
  std::vector<std::string> words = command.words;
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  // The death signal is sent when the forking *thread* ends, so fork from one that lives as long as the child.
  std::promise<pid_t> promise;
  std::future<pid_t> started = promise.get_future();
  ended_ = std::async(std::launch::async, [&, forked = std::move(promise), parent = getpid()]() mutable {
    const pid_t pid = fork();
    if (pid == 0) become(command, arguments.data(), parent);
    if (pid < 0) {
      forked.set_exception(std::make_exception_ptr(system_failure("cannot start the command")));
      return std::string();
    }
    setpgid(pid, pid);
    forked.set_value(pid);
    return await_end(pid);
  });
  pid_ = started.get();

  // We keep the reading end of its input, so that writing to a dead program raises no SIGPIPE.
  Pipe::close_end(output_.write_end);
  Pipe::close_end(errors_.write_end);
  for (const int end : {input_.write_end, output_.read_end, errors_.read_end}) fcntl(end, F_SETFL, O_NONBLOCK);
}

CommandProcess::~CommandProcess() {
  Pipe::close_end(input_.write_end);
  ended_.wait_for(kTimeToExit);
  kill(pid_, SIGKILL);
  ended_.wait();
  waitpid(pid_, nullptr, 0);
}

void CommandProcess::allow(Seconds time) {
  allowed_ = time;
  spent_ = {};
  error_text_.clear();
}

void CommandProcess::exchange(std::string_view request, const std::function<bool(std::string_view)>& take) {
  if (failed_) fail("failed earlier");
  const auto start = std::chrono::steady_clock::now() - spent_;
  for (bool more = true; more; spent_ = std::chrono::steady_clock::now() - start) {
    if (spent_ >= allowed_) {
      fail(fmt::format("timed out after {} s (each reply must end with \"done\" and be flushed)", allowed_.count()));
    }
    transfer(request, allowed_ - spent_);
    std::size_t from = 0;
    for (std::size_t to = 0; more && (to = reply_.find('\n', from)) != std::string::npos; from = to + 1) {
      more = take(std::string_view(reply_).substr(from, to - from));
    }
    reply_.erase(0, from);
    if (reply_.size() > kLongestReplyLine) fail("wrote what was not asked for: " + quote(reply_));
  }
  if (!request.empty()) fail("replied before it had read the request");
}

void CommandProcess::transfer(std::string_view& request, Seconds time) {
  std::array<pollfd, 3> pipes{{{request.empty() ? -1 : input_.write_end, POLLOUT, 0},
                               {errors_.read_end, POLLIN, 0},
                               {output_.read_end, POLLIN, 0}}};
  if (poll(pipes.data(), pipes.size(), static_cast<int>(std::min(time.count(), 60.0) * 1000) + 1) <= 0) return;
  if (pipes[0].revents != 0) {
    const ssize_t count = write(input_.write_end, request.data(), request.size());
    if (count > 0) request.remove_prefix(static_cast<std::size_t>(count));
  }
  if (pipes[1].revents != 0) read_errors();
  if (pipes[2].revents != 0 && append_from(output_.read_end, reply_) == 0) fail(ending() + " before it had replied");
}

void CommandProcess::read_errors() {
  const ssize_t count = append_from(errors_.read_end, error_text_);
  if (count == 0) Pipe::close_end(errors_.read_end);
  if (error_text_.size() > kKeptErrorBytes) error_text_.erase(0, error_text_.size() - kKeptErrorBytes);
}

std::string CommandProcess::ending() {
  return ended_.wait_for(4 * kTimeToExit) == std::future_status::ready ? ended_.get() : "closed its output";
}

void CommandProcess::fail(const std::string& cause) {
  failed_ = true;
  kill(pid_, SIGKILL);
  ended_.wait();
  read_errors();  // one block is all that a pipe holds
  throw std::runtime_error(
      fmt::format("the command {}{}", cause, error_text_.empty() ? "" : fmt::format("; stderr: {:?}", error_text_)));
}

}  // namespace svmrates
