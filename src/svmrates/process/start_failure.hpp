#pragma once

#include <stdexcept>

namespace svmrates {

// A program could not be started, or ended before its first line of reply, as it does when an interpreter or a
// module is missing. The cause lies in the machine, and says nothing about the request.
class StartFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace svmrates
