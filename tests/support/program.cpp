#include "support/program.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>

#include "support/files.hpp"
#include "svmrates/core/files.hpp"

namespace svmrates::testing {

std::string program_path() { return SVMRATES_PROGRAM; }

Outcome run_command(const std::vector<std::string>& words) {
  const Scratch scratch;
  std::string line;
  for (const auto& word : words) line += fmt::format("'{}' ", boost::replace_all_copy(word, "'", "'\\''"));
  const int status =
      std::system(fmt::format("{} </dev/null >'{}' 2>'{}'", line, scratch.path("out"), scratch.path("err")).c_str());
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .out = read_file(scratch.path("out")),
          .err = read_file(scratch.path("err"))};
}

Outcome run_program(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program_path());
  return run_command(arguments);
}

}  // namespace svmrates::testing
