#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace svmrates {

inline constexpr int kMaxGridDimension = 5;
inline constexpr int kMinTaps = 6;
inline constexpr int kMaxTaps = 28;

// The nodes that one point touches, and its features there. On each axis, for a point t in [-1/2, 1/2) spacings from
// the middle of its window, node j at p_j = j - (width - 1)/2 has the feature
//   (2a/pi)^(1/4) exp(-a (t - p_j)^2) = scale(t) * ratio(t)^j * envelope_j,       a = 2 gamma spacing^2,
// so a point is stored as one scale and a ratio for each axis, however many taps there are.
struct Stencil {
  // A line of `width` nodes along the last axis, by its place on the other axes.
  using Line = std::array<int, kMaxGridDimension - 1>;
  // Consecutive lines that differ only on the last but one axis.
  struct Plane {
    Line first;
    int lines;
  };

  Stencil(int dimension, int taps);

  // In units of 1/sqrt(gamma). It balances the error of the grid against that of the cut tails.
  [[nodiscard]] static double spacing(int taps);
  // About the largest error of the kernel that the features reproduce.
  [[nodiscard]] static double kernel_error(int taps);
  // About how long it takes to read, or to update, the nodes of one point.
  [[nodiscard]] static double nanoseconds(int dimension, int taps);

  // Takes t on each axis to the logarithms of the scale and of the ratios.
  [[nodiscard]] double log_ratio(double t) const { return 2 * sharpness * t; }
  [[nodiscard]] double log_scale(double t) const { return -sharpness * t * (t + width - 1); }

  int dimension;
  int taps;
  int width;         // taps, rounded up to whole vectors
  double sharpness;  // a
  std::array<double, kMaxTaps> envelope = {};
  // Only those within a ball: the corners of the cube hold less than its cut tails.
  std::vector<Line> lines = {};
  std::vector<Plane> planes = {};
};

}  // namespace svmrates
