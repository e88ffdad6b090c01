#include "svmrates/process/command_process.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "support/files.hpp"
#include "svmrates/process/start_failure.hpp"

namespace svmrates {
namespace {

std::string kind_of_failure(const CommandLine& command, double seconds = 20) {
  try {
    CommandProcess process(command);
    process.allow(CommandProcess::Seconds(seconds));
    process.exchange("", [](std::string_view line) { return line != "done"; });
  } catch (const StartFailure&) {
    return "start";
  } catch (const std::runtime_error&) {
    return "later";
  }
  return "none";
}

CommandLine shell_command(const std::string& script) { return {"/bin/sh", {"sh", "-c", script}, "."}; }

TEST(CommandProcess, OnlyAnEndBeforeTheFirstLineIsAStartFailure) {
  const testing::Scratch folder;
  const std::string script = folder.write("learner", "#!/no/such/interpreter\n");
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  EXPECT_EQ(kind_of_failure({script, {"learner"}, "."}), "start");
  EXPECT_EQ(kind_of_failure(shell_command("echo no module >&2; exit 1")), "start");
  EXPECT_EQ(kind_of_failure(shell_command("echo lambda 1; exit 1")), "later");
  EXPECT_EQ(kind_of_failure(shell_command("sleep 60"), 0.05), "later");
  EXPECT_EQ(kind_of_failure(shell_command("echo done")), "none");
}

TEST(CommandProcess, WhatLeftTheProgramsSessionHasEndedWithTheObject) {
  pid_t stray = 0;
  {
    CommandProcess process(shell_command("(setsid sh -c 'sleep 60 & echo $!; wait' &); cat"));
    process.allow(CommandProcess::Seconds(20));
    process.exchange("", [&](std::string_view line) {
      stray = std::stoi(std::string(line));
      return false;
    });
    EXPECT_EQ(kill(stray, 0), 0);
  }
  EXPECT_NE(kill(stray, 0), 0);
}

}  // namespace
}  // namespace svmrates
