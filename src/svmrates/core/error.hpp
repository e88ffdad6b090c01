#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace svmrates {

// The user's input is wrong. The message names the file, field or line, the rule and the value.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace svmrates
