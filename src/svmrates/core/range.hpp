#pragma once

#include <limits>
#include <string>
#include <string_view>

namespace svmrates {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// The values that a number may take. An infinite end that is included admits infinity. NaN is never inside.
struct Range {
  double low = -kInfinity;
  double high = kInfinity;
  bool includes_low = false;
  bool includes_high = false;

  static constexpr Range finite() { return {}; }
  static constexpr Range positive() { return open(0, kInfinity); }
  static constexpr Range positive_or_infinite() { return {0, kInfinity, false, true}; }
  static constexpr Range non_negative() { return {0, kInfinity, true, false}; }
  static constexpr Range open(double low, double high) { return {low, high, false, false}; }
  static constexpr Range closed(double low, double high) { return {low, high, true, true}; }

  [[nodiscard]] bool contains(double value) const;
  [[nodiscard]] std::string rule() const;  // "finite and > 0"
  // Returns the value, or throws InputError: "learner.gamma must be finite and > 0, got -0.5".
  double require(std::string_view field, double value) const;
};

}  // namespace svmrates
