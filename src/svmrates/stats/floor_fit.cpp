// For a fixed beta the model is a line in x = n^-beta, so the residual is profiled over a grid of beta.
#include "svmrates/stats/floor_fit.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "svmrates/stats/line.hpp"
#include "svmrates/stats/quantiles.hpp"

namespace svmrates {
namespace {

constexpr double kBetaStep = 0.002;
// beta counts as measured if its interval spans at most this factor.
constexpr double kWidestBetaRatio = 3;

// The fit at one beta. Forcing the floor to a value f adds (f - line.intercept)^2 / floor_variance to line.residual.
struct FloorProfile {
  double beta = 0;
  Line line = {};
  double floor_variance = 0;
  double floor = 0;  // these three obey floor >= 0 and c >= 0
  double c = 0;
  double residual = 0;
};

FloorProfile floor_profile_at(std::span<const CurvePoint> points, double beta) {
  std::vector<WeightedPoint> weighted;
  double total_weight = 0;
  for (const auto& [n, error] : points) {
    weighted.push_back({std::pow(n / points.front().n, -beta), error.value, 1 / (error.error * error.error)});
    total_weight += weighted.back().weight;
  }
  const Line line = fit_line(weighted);
  const double variance = 1 / total_weight + line.x_mean * line.x_mean / line.x_squares;
  FloorProfile at{beta, line, variance, line.intercept, line.slope, line.residual};
  if (line.slope < 0) {
    at.floor = line.intercept + line.slope * line.x_mean;
    at.c = 0;
    at.residual += line.slope * line.slope * line.x_squares;
  } else if (line.intercept < 0) {
    at.floor = 0;
    at.c += line.intercept * line.x_mean / line.x_squares / variance;
    at.residual += line.intercept * line.intercept / variance;
  }
  at.c *= std::pow(points.front().n, beta);
  return at;
}

}  // namespace

FloorFit fit_floor(std::span<const CurvePoint> points, double shared_error, double degrees_of_freedom) {
  std::vector<FloorProfile> profile;
  for (long step = 1; step <= std::lround(kLargestFloorBeta / kBetaStep); ++step) {
    profile.push_back(floor_profile_at(points, kBetaStep * static_cast<double>(step)));
  }
  const FloorProfile& best = *std::ranges::min_element(profile, {}, &FloorProfile::residual);
  const double factor = student_factor(degrees_of_freedom);
  const double misfit = std::max(1.0, best.residual / (static_cast<double>(points.size()) - 3));
  const double bound = best.residual + factor * factor * misfit;

  FloorFit fit{.beta = {best.beta, best.beta, best.beta}, .floor = {best.floor, best.floor, best.floor}, .c = best.c};
  for (const FloorProfile& at : profile) {
    if (at.residual > bound) continue;
    fit.beta.low = std::min(fit.beta.low, at.beta - kBetaStep);
    fit.beta.high = std::max(fit.beta.high, std::min(at.beta + kBetaStep, kLargestFloorBeta));
    // A floor above the weighted mean error, give or take that mean's own error, would need c < 0.
    const double room = bound - at.line.residual;
    const double reach = std::sqrt(room * at.floor_variance);
    const double mean = at.line.intercept + at.line.slope * at.line.x_mean;
    const double mean_variance = at.floor_variance - at.line.x_mean * at.line.x_mean / at.line.x_squares;
    fit.floor.low = std::min(fit.floor.low, at.line.intercept - reach);
    fit.floor.high =
        std::max(fit.floor.high, std::min(at.line.intercept + reach, mean + std::sqrt(room * mean_variance)));
  }
  fit.floor.low = std::max(best.floor - std::hypot(best.floor - fit.floor.low, factor * shared_error), 0.0);
  fit.floor.high = best.floor + std::hypot(fit.floor.high - best.floor, factor * shared_error);
  fit.identified = fit.beta.high < kLargestFloorBeta && fit.beta.high <= kWidestBetaRatio * fit.beta.low;
  return fit;
}

}  // namespace svmrates
