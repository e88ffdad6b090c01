#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>

#include "svmrates/process/command_process.hpp"
#include "svmrates/process/guard.hpp"

namespace svmrates {

// A program and all that it starts. They end when the program does, with this object, or with this process.
class ProcessTree {
 public:
  // Throws StartFailure.
  ProcessTree(const CommandLine& command, StandardStreams streams);
  ~ProcessTree();
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;

  // How the program ended, such as "exited with status 1", if it does so within this time.
  std::optional<std::string> await_end(std::chrono::milliseconds time);
  // Returns once they have all ended.
  void kill();

 private:
  pid_t guard_ = -1;
  int link_ = -1;
  std::optional<std::string> ending_;
};

}  // namespace svmrates
