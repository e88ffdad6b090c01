#include "svmrates/cli/streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace svmrates::cli {

// open() takes the lowest free number.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY) != stream) {
      throw std::system_error(errno, std::generic_category(), "cannot open /dev/null for a closed stream");
    }
  }
}

// NFS reports a failed write only when a descriptor of the file is closed.
void require_result_written() {
  constexpr const char* kComplaint = "cannot write the result to stdout";
  if (std::fflush(stdout) != 0 || close(dup(STDOUT_FILENO)) != 0) {
    throw std::system_error(errno, std::generic_category(), kComplaint);
  }
  if (std::ferror(stdout) != 0) throw std::runtime_error(kComplaint);
}

}  // namespace svmrates::cli
