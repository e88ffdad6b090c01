#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace svmrates {

// In a process that was started with a standard stream closed, a new file takes that stream's number, and then gets
// what is printed. This moves it out of the way. As open() does, it returns -1 on failure.
inline int above_standard_streams(int descriptor) {
  if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(descriptor);
  return moved;
}

}  // namespace svmrates
