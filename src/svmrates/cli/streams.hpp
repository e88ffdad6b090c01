#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <utility>

namespace svmrates::cli {

// Gives each closed standard stream a stand-in, so that no file takes its number. That of stdout refuses to be written.
void occupy_closed_streams();

// Throws std::runtime_error if anything that was printed to stdout has not arrived.
void require_result_written();

// Prints to stderr. A message that cannot be written must not stop the work, as it would under fmt::print.
template <class... Args>
void tell(fmt::format_string<Args...> format, Args&&... args) {
  std::fputs(fmt::format(format, std::forward<Args>(args)...).c_str(), stderr);
}

}  // namespace svmrates::cli
