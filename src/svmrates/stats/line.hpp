#pragma once

#include <span>

namespace svmrates {

struct WeightedPoint {
  double x = 0;
  double y = 0;
  double weight = 1;
};

// The weighted least-squares line y = intercept + slope x.
struct Line {
  double intercept = 0;
  double slope = 0;
  double residual = 0;  // weighted sum of squares
  double x_mean = 0;
  double x_squares = 0;  // weighted sum of (x - x_mean)^2
};

Line fit_line(std::span<const WeightedPoint> points);

}  // namespace svmrates
