#pragma once

#include <string>
#include <utility>

namespace svmrates {

// How a fit ended. It is text, since a learner may give a reason of its own for a failure.
class Status : public std::string {
 public:
  Status() = default;
  Status(const char* text) : std::string(text) {}
  Status(std::string text) : std::string(std::move(text)) {}

  static Status converged() { return "converged"; }
  static Status stationary() { return "stationary"; }  // how a fit ends well where the problem is not convex
  static Status error() { return "error"; }            // the learner threw, crashed or ran out of time
  static Status violation() { return "violation"; }    // the fit breaks an inequality that must hold
  static Status inaccurate() { return "inaccurate"; }

  [[nodiscard]] bool succeeded() const { return *this == converged() || *this == stationary(); }
};

}  // namespace svmrates
