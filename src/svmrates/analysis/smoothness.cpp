#include "svmrates/analysis/smoothness.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "svmrates/analysis/power_law.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kLinePoints = 1 << 17;
constexpr std::size_t kShortestLag = 16;  // in points, so that a singularity at one place is integrated well
constexpr std::size_t kLags = 9;          // doubling, up to 1/32 of the line
constexpr std::size_t kFittedLags = 5;
constexpr double kAboveRounding = 1e5;  // a difference of order 8 alone magnifies rounding 100 times

// For each lag, the sum of squared differences.
using LagSums = std::array<double, kLags>;

// The margin along the line through `through`, and NaN outside the domain.
std::vector<double> margin_on_line(const Distribution& distribution, Point through, int axis) {
  constexpr std::size_t kBatch = 1 << 12;
  const Box box = distribution.bounds();
  std::vector<double> values;
  Points points{.dimension = distribution.dimension()};
  for (std::size_t i = 0; i < kBatch; ++i) points.push_back(through);
  while (values.size() < kLinePoints) {
    for (std::size_t i = 0; i < kBatch; ++i) {
      const double share = (static_cast<double>(values.size() + i) + 0.5) / kLinePoints;
      points[i][axis] = std::lerp(box.low[axis], box.high[axis], share);
    }
    const std::vector<double> margins = distribution.margin(points);
    const std::vector<bool> inside = distribution.in_domain(points);
    for (std::size_t i = 0; i < kBatch; ++i) values.push_back(inside[i] ? margins[i] : kNaN);
  }
  return values;
}

// A difference that touches a NaN is NaN, and is left out.
void add_differences(const std::vector<double>& line, LagSums& sums) {
  for (std::size_t k = 0; k < kLags; ++k) {
    const std::size_t lag = kShortestLag << k;
    std::vector<double> values = line;
    for (int order = 0; order < kDifferenceOrder; ++order) {
      for (std::size_t i = 0; i + lag < values.size(); ++i) values[i] -= values[i + lag];
      values.resize(values.size() - lag);
    }
    for (const double value : values) sums[k] += std::isnan(value) ? 0 : value * value;
  }
}

}  // namespace

std::optional<Estimate> measure_smoothness(const Distribution& distribution, const Loss& loss) {
  const Distribution& own = distribution.intrinsic();
  Rng rng = make_stream({.purpose = "smoothness"});
  const Nodes anchors = own.draw_points(own.dimension() == 1 ? 1 : 12, rng);
  LagSums sums{};
  double rounding = 0;  // of f*, from the last digit of eta; squared and summed
  for (std::size_t i = 0; i < anchors.size(); ++i) {
    std::vector<double> line = margin_on_line(own, anchors.x[i], static_cast<int>(i) % own.dimension());
    for (double& value : line) {
      if (std::isnan(value)) continue;
      const double nudged = loss.minimiser(std::abs(value) < 1 ? std::nextafter(value, value / 2) : value);
      value = loss.minimiser(value);
      if (std::isinf(value)) return std::nullopt;
      rounding += std::pow(std::max(std::abs(value - nudged), 0x1p-53), 2);
    }
    add_differences(line, sums);
  }

  std::vector<double> steps;
  std::vector<double> norms;
  for (std::size_t k = 0; k < kLags && steps.size() < kFittedLags; ++k) {
    const double norm = std::sqrt(sums[k]);
    if (norm <= kAboveRounding * std::sqrt(rounding)) continue;
    steps.push_back(static_cast<double>(kShortestLag << k));
    norms.push_back(norm);
  }
  const std::optional<Slope> slope = fit_power(steps, norms);
  if (!slope || slope->beta > kDifferenceOrder - 1) return Estimate{kInfinity, 0};
  return Estimate{std::max(slope->beta, 0.0), slope->half_width()};
}

}  // namespace svmrates
