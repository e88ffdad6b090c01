#pragma once

// Superseded names of core/error.hpp, which includes this.
namespace svmrates {

template <class Action>
auto naming(const std::string& place, Action action) {
  return with_error_context(place, std::move(action));
}

}  // namespace svmrates
