#pragma once

#include <sys/types.h>

// A process that is killed cannot end its children, so a guard stands between us and each program. Linux hands the
// guard every orphan below it, even one in a session of its own, and so it can end them all.
namespace svmrates {

// Descriptors above 2, which become the program's stdin, stdout and stderr.
struct StandardStreams {
  int input = -1;
  int output = -1;
  int errors = -1;
};

struct Launch {
  const char* program = nullptr;
  char* const* arguments = nullptr;
  char* const* environment = nullptr;
  const char* folder = nullptr;
  StandardStreams streams = {};
};

// Call in a new child of `owner`, with all signals blocked. Starts the program, and waits until it ends, the socket
// `link` is shut, or the owner dies. Then kills what is left, and writes the program's wait status to `link`.
[[noreturn]] void run_guard(const Launch& launch, int link, pid_t owner);

/// fork(), less the handlers that libraries register for it. OpenMP's allocates in the copy, and waits for ever if
/// another thread held the allocator's lock.
pid_t fork_without_handlers();

}  // namespace svmrates
