#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "svmrates/core/random.hpp"
#include "svmrates/core/sample.hpp"

// The benchmark workload, on which the solvers are also tested: x is uniform on the unit cube.
namespace svmrates::workload {

// 2 eta - 1 = 0.8 sin(4 pi x_1) prod_{j > 1} cos(2 pi x_j).
inline double margin(Point x) {
  double product = 0.8 * std::sin(4 * std::numbers::pi * x[0]);
  for (const double coordinate : x.subspan(1)) product *= std::cos(2 * std::numbers::pi * coordinate);
  return product;
}

inline Sample draw(std::size_t n, int dimension, std::uint64_t seed = 1) {
  Rng rng =
      make_stream({.seed = seed, .purpose = "workload", .n = n, .replicate = static_cast<std::size_t>(dimension)});
  Sample sample{.x = {dimension, std::vector<double>(n * dimension)}, .y = std::vector<std::int8_t>(n)};
  for (std::size_t i = 0; i < n; ++i) {
    for (double& coordinate : sample.x[i]) coordinate = uniform(rng);
    sample.y[i] = 2 * uniform(rng) - 1 < margin(sample.x[i]) ? 1 : -1;
  }
  return sample;
}

// 22 attributes of 2 to 12 values, some rare, in 126 one-hot columns. Rows come in 24 kinds, each with a label and a
// usual value of each attribute. `flipped` is the share of wrong labels.
inline Sample draw_one_hot(std::size_t n, double flipped) {
  constexpr std::array kValues{6, 4, 10, 2, 9, 4, 3, 2, 12, 2, 7, 4, 4, 9, 9, 2, 4, 3, 8, 9, 6, 7};
  constexpr int kColumns = 126;
  constexpr int kKinds = 24;
  constexpr double kUsualShare = 0.7;
  Rng rng = make_stream({.seed = 1, .purpose = "one-hot", .n = n});
  const auto draw_value = [&](int values) { return static_cast<int>(values * std::pow(uniform(rng), 2)); };
  std::vector<int> usual;
  for (int kind = 0; kind < kKinds; ++kind) {
    for (const int values : kValues) usual.push_back(draw_value(values));
  }
  Sample sample{.x = {kColumns, std::vector<double>(n * kColumns)}, .y = std::vector<std::int8_t>(n)};
  for (std::size_t i = 0; i < n; ++i) {
    const auto kind = static_cast<std::size_t>(kKinds * uniform(rng));
    for (std::size_t a = 0, first = 0; a < kValues.size(); first += kValues[a++]) {
      sample.x[i][first + (uniform(rng) < kUsualShare ? usual[kind * kValues.size() + a] : draw_value(kValues[a]))] = 1;
    }
    sample.y[i] = (kind % 2 == 0) != (uniform(rng) < flipped) ? 1 : -1;
  }
  return sample;
}

inline double lambda(std::size_t n) { return std::pow(static_cast<double>(n) / 4096, -0.8) / 4096; }

inline double gamma(std::size_t n, int dimension) {
  const double constant = dimension == 1 ? 200 : dimension == 2 ? 50 : dimension == 3 ? 20 : 10;
  return constant * std::pow(static_cast<double>(n) / 4096, 0.8 / dimension);
}

// The lambda at which LIBSVM's C has this value.
inline double lambda_at_cost(std::size_t n, double cost) { return 1 / (2 * static_cast<double>(n) * cost); }

}  // namespace svmrates::workload
