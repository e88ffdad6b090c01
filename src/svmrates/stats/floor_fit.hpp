#pragma once

#include <span>

#include "svmrates/core/estimate.hpp"

namespace svmrates {

// The search for beta covers (0, kLargestFloorBeta].
inline constexpr double kLargestFloorBeta = 4;

struct CurvePoint {
  double n = 0;
  Estimate error = {};  // with a standard error > 0, independent between sizes
};

struct Bounded {
  double value = 0;
  double low = 0;
  double high = 0;
};

// error = floor + c n^-beta, with floor >= 0, c >= 0, and 95% profile-likelihood intervals.
struct FloorFit {
  Bounded beta = {};
  Bounded floor = {};
  double c = 0;
  // False when a slow fall to a low floor and a fast fall to a high one explain the points alike.
  bool identified = false;
};

// Needs at least four sizes, in increasing order. `shared_error` is the standard error of a shift common to all of
// them, and `degrees_of_freedom` those of each point's standard error.
FloorFit fit_floor(std::span<const CurvePoint> points, double shared_error, double degrees_of_freedom);

}  // namespace svmrates
