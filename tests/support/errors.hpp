#pragma once

#include <string>

#include "svmrates/core/error.hpp"

namespace svmrates::testing {

// The message with which `action` refuses its input.
template <class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace svmrates::testing
