#pragma once

#include <span>
#include <string_view>

// Interval arithmetic for the operators and functions of a formula. It holds up to rounding error.
namespace svmrates::interval {

// All numbers from low to high. Either end may be infinite.
struct Bounds {
  double low = 0;
  double high = 0;

  [[nodiscard]] double width() const { return high - low; }
  [[nodiscard]] bool holds(double value) const { return low <= value && value <= high; }
};

// Bounds on an operation's value, for any arguments within their bounds at which it is defined.
using Operation = Bounds (*)(std::span<const Bounds> arguments);

// The operation of a binary operator or a function, of "negate" or of "?:". Null for any other name.
Operation find_operation(std::string_view name);

}  // namespace svmrates::interval
