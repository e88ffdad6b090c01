#include "svmrates/svm/grid/stencil.hpp"

#include <cmath>
#include <numbers>

namespace svmrates {
namespace {

int window_width(int taps) { return (taps + 3) / 4 * 4; }
double ball_radius(int taps) { return taps / 2.0 + 0.25; }

}  // namespace

// At spacing s / sqrt(T gamma), the grid errs by exp(-pi^2 T / (4 s^2)) and the cut tails by exp(-s^2 T / 2). These
// balance near s = 1.45, where both are about exp(-1.05 T).
double Stencil::spacing(int taps) { return 1.45 / std::sqrt(taps); }

double Stencil::kernel_error(int taps) { return std::exp(-1.05 * taps); }

// 5 ns for each axis and 0.2 ns for each node. The lines fill a ball of dimension k = d - 1, whose volume is
// (sqrt(pi) radius)^k / Gamma(k/2 + 1).
double Stencil::nanoseconds(int dimension, int taps) {
  const double outer = dimension - 1;
  const double lines = std::pow(std::sqrt(std::numbers::pi) * ball_radius(taps), outer) / std::tgamma(outer / 2 + 1);
  return 5 * dimension + 0.2 * lines * window_width(taps);
}

Stencil::Stencil(int dimension_in, int taps_in)
    : dimension(dimension_in), taps(taps_in), width(window_width(taps)), sharpness(2 * std::pow(spacing(taps), 2)) {
  const auto squared_place = [&](int j) { return std::pow(j - (width - 1) / 2.0, 2); };
  const double height = std::pow(2 * sharpness / std::numbers::pi, 0.25);
  for (int j = 0; j < width; ++j) envelope[j] = height * std::exp(-sharpness * squared_place(j));

  const auto candidates = static_cast<int>(std::lround(std::pow(width, dimension - 1)));
  for (int code = 0, last_plane = -1; code < candidates; ++code) {
    Line line{};
    double squared_radius = 0;
    for (int axis = dimension - 2, rest = code; axis >= 0; --axis, rest /= width) {
      line[axis] = rest % width;
      squared_radius += squared_place(line[axis]);
    }
    if (squared_radius > std::pow(ball_radius(taps), 2)) continue;
    if (code / width != last_plane) planes.push_back({line, 0});
    last_plane = code / width;
    lines.push_back(line);
    ++planes.back().lines;
  }
}

}  // namespace svmrates
