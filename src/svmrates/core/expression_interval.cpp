#include "svmrates/core/expression_interval.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "svmrates/core/range.hpp"

namespace svmrates::interval {
namespace {

using Arguments = std::span<const Bounds>;
using std::numbers::pi;

constexpr Bounds kAnything{-kInfinity, kInfinity};

Bounds between(double a, double b) { return {std::min(a, b), std::max(a, b)}; }
Bounds hull(Bounds a, Bounds b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
Bounds clipped(Bounds a, double low, double high) {
  return {std::clamp(a.low, low, high), std::clamp(a.high, low, high)};
}
Bounds non_negative(Bounds a) { return clipped(a, 0, kInfinity); }
Bounds negated(Bounds a) { return {-a.high, -a.low}; }
Bounds plus(Bounds a, Bounds b) { return {a.low + b.low, a.high + b.high}; }
Bounds magnitude(Bounds a) {
  return a.holds(0) ? Bounds{0, std::max(-a.low, a.high)} : between(std::abs(a.low), std::abs(a.high));
}

template <class Function>
Bounds monotone(Bounds a, Function function) {
  return between(function(a.low), function(a.high));
}

// For a function that is monotone in each argument, whatever the other is.
template <class Function>
Bounds at_corners(Bounds a, Bounds b, Function function) {
  return hull(between(function(a.low, b.low), function(a.low, b.high)),
              between(function(a.high, b.low), function(a.high, b.high)));
}

Bounds times(Bounds a, Bounds b) {
  return at_corners(a, b, [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; });
}

Bounds reciprocal(Bounds a) {
  if (a.low < 0 && a.high > 0) return kAnything;
  return {a.high == 0 ? -kInfinity : 1 / a.high, a.low == 0 ? kInfinity : 1 / a.low};
}

Bounds power(Bounds base, Bounds exponent) {
  const auto raise = [](double x, double y) { return y == 2 ? x * x : std::pow(x, y); };
  if (exponent.width() == 0 && exponent.low == std::floor(exponent.low)) {
    const double degree = std::abs(exponent.low);
    const bool even = std::floor(degree / 2) == degree / 2;
    const Bounds raised = monotone(even ? magnitude(base) : base, [&](double x) { return raise(x, degree); });
    return exponent.low < 0 ? reciprocal(raised) : raised;
  }
  // A negative base is defined only at whole exponents, as in (-1)^floor(x).
  if (base.low < 0 && std::floor(exponent.high) >= exponent.low) {
    const double largest = at_corners(magnitude(base), exponent, raise).high;
    return {-largest, largest};
  }
  return at_corners(non_negative(base), exponent, raise);
}

// Whether `a` holds phase + k period for some whole k.
bool meets(Bounds a, double phase, double period) {
  return std::floor((a.high - phase) / period) >= (a.low - phase) / period;
}

// For sin or cos, which is 1 at `crest`.
template <class Function>
Bounds wave(Bounds a, double crest, Function function) {
  if (!(a.width() < 2 * pi)) return {-1, 1};
  const Bounds ends = monotone(a, function);
  return {meets(a, crest + pi, 2 * pi) ? -1 : ends.low, meets(a, crest, 2 * pi) ? 1 : ends.high};
}

Bounds angle(Bounds y, Bounds x) {
  if (y.holds(0) && x.low <= 0) return {-pi, pi};
  return at_corners(y, x, [](double a, double b) { return std::atan2(a, b); });
}

// A condition is 1 if it is certain, 0 if it is impossible, and else may be either.
Bounds condition(bool certain, bool possible) { return {certain ? 1.0 : 0.0, possible ? 1.0 : 0.0}; }
Bounds truth(Bounds a) { return condition(!a.holds(0), a.low != 0 || a.high != 0); }
Bounds opposite(Bounds a) { return {1 - a.high, 1 - a.low}; }
Bounds less(Bounds a, Bounds b) { return condition(a.high < b.low, a.low < b.high); }
Bounds unequal(Bounds a, Bounds b) { return truth(plus(a, negated(b))); }

Bounds choice(Arguments a) {
  const Bounds first = truth(a[0]);
  if (first.width() > 0) return hull(a[1], a[2]);
  return first.low > 0 ? a[1] : a[2];
}

// For a function of any number of arguments that rises with each.
template <class Function>
Bounds folded(Arguments a, Function function) {
  Bounds result = a[0];
  for (const Bounds& next : a.subspan(1)) result = {function(result.low, next.low), function(result.high, next.high)};
  return result;
}

Bounds total(Arguments a) {
  return folded(a, [](double x, double y) { return x + y; });
}
Bounds logarithm(Arguments a) {
  return monotone(non_negative(a[0]), [](double x) { return std::log(x); });
}
Bounds divided(Bounds a, double positive) { return {a.low / positive, a.high / positive}; }

}  // namespace

Operation find_operation(std::string_view name) {
  // clang-format off
  static const std::map<std::string_view, Operation> kOperations{
      {"+", [](Arguments a) { return plus(a[0], a[1]); }},
      {"-", [](Arguments a) { return plus(a[0], negated(a[1])); }},
      {"*", [](Arguments a) { return times(a[0], a[1]); }},
      {"/", [](Arguments a) { return times(a[0], reciprocal(a[1])); }},
      {"^", [](Arguments a) { return power(a[0], a[1]); }},
      {"<", [](Arguments a) { return less(a[0], a[1]); }},
      {">", [](Arguments a) { return less(a[1], a[0]); }},
      {"<=", [](Arguments a) { return opposite(less(a[1], a[0])); }},
      {">=", [](Arguments a) { return opposite(less(a[0], a[1])); }},
      {"!=", [](Arguments a) { return unequal(a[0], a[1]); }},
      {"==", [](Arguments a) { return opposite(unequal(a[0], a[1])); }},
      {"&&", [](Arguments a) { return times(truth(a[0]), truth(a[1])); }},
      {"||", [](Arguments a) { return truth(plus(truth(a[0]), truth(a[1]))); }},
      {"?:", choice},
      {"negate", [](Arguments a) { return negated(a[0]); }},
      {"abs", [](Arguments a) { return magnitude(a[0]); }},
      {"sign", [](Arguments a) { return monotone(a[0], [](double x) { return x == 0 ? 0 : std::copysign(1.0, x); }); }},
      {"floor", [](Arguments a) { return monotone(a[0], [](double x) { return std::floor(x); }); }},
      {"rint", [](Arguments a) { return monotone(a[0], [](double x) { return std::floor(x + 0.5); }); }},
      {"sqrt", [](Arguments a) { return monotone(non_negative(a[0]), [](double x) { return std::sqrt(x); }); }},
      {"exp", [](Arguments a) { return monotone(a[0], [](double x) { return std::exp(x); }); }},
      {"ln", logarithm},
      {"log", logarithm},
      {"log2", [](Arguments a) { return divided(logarithm(a), std::numbers::ln2); }},
      {"log10", [](Arguments a) { return divided(logarithm(a), std::numbers::ln10); }},
      {"sin", [](Arguments a) { return wave(a[0], pi / 2, [](double x) { return std::sin(x); }); }},
      {"cos", [](Arguments a) { return wave(a[0], 0, [](double x) { return std::cos(x); }); }},
      {"tan", [](Arguments a) {
         return meets(a[0], pi / 2, pi) ? kAnything : monotone(a[0], [](double x) { return std::tan(x); }); }},
      {"asin", [](Arguments a) { return monotone(clipped(a[0], -1, 1), [](double x) { return std::asin(x); }); }},
      {"acos", [](Arguments a) { return monotone(clipped(a[0], -1, 1), [](double x) { return std::acos(x); }); }},
      {"atan", [](Arguments a) { return monotone(a[0], [](double x) { return std::atan(x); }); }},
      {"atan2", [](Arguments a) { return angle(a[0], a[1]); }},
      {"sinh", [](Arguments a) { return monotone(a[0], [](double x) { return std::sinh(x); }); }},
      {"cosh", [](Arguments a) { return monotone(magnitude(a[0]), [](double x) { return std::cosh(x); }); }},
      {"tanh", [](Arguments a) { return monotone(a[0], [](double x) { return std::tanh(x); }); }},
      {"asinh", [](Arguments a) { return monotone(a[0], [](double x) { return std::asinh(x); }); }},
      {"acosh", [](Arguments a) { return monotone(a[0], [](double x) { return std::acosh(std::max(x, 1.0)); }); }},
      {"atanh", [](Arguments a) { return monotone(clipped(a[0], -1, 1), [](double x) { return std::atanh(x); }); }},
      {"min", [](Arguments a) { return folded(a, [](double x, double y) { return std::min(x, y); }); }},
      {"max", [](Arguments a) { return folded(a, [](double x, double y) { return std::max(x, y); }); }},
      {"sum", total},
      {"avg", [](Arguments a) { return divided(total(a), static_cast<double>(a.size())); }},
  };
  // clang-format on
  const auto found = kOperations.find(name);
  return found == kOperations.end() ? nullptr : found->second;
}

}  // namespace svmrates::interval
