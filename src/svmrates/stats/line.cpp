#include "svmrates/stats/line.hpp"

namespace svmrates {

Line fit_line(std::span<const WeightedPoint> points) {
  Line line;
  double total = 0;
  double y_mean = 0;
  for (const auto& [x, y, weight] : points) {
    total += weight;
    line.x_mean += weight * x;
    y_mean += weight * y;
  }
  line.x_mean /= total;
  y_mean /= total;
  double products = 0;
  for (const auto& [x, y, weight] : points) {
    line.x_squares += weight * (x - line.x_mean) * (x - line.x_mean);
    products += weight * (x - line.x_mean) * (y - y_mean);
  }
  line.slope = line.x_squares > 0 ? products / line.x_squares : 0;
  line.intercept = y_mean - line.slope * line.x_mean;
  for (const auto& [x, y, weight] : points) {
    const double miss = y - y_mean - line.slope * (x - line.x_mean);
    line.residual += weight * miss * miss;
  }
  return line;
}

}  // namespace svmrates
