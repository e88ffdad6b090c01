#include "svmrates/stats/floor_fit.hpp"

#include <gtest/gtest.h>

#include <iostream>

#include "stats/simulation.hpp"

namespace svmrates {
namespace {

TEST(FloorFit, RecoversAnExactCurve) {
  std::vector<CurvePoint> points;
  for (int n = 16; n <= 4096; n *= 2) points.push_back({1.0 * n, {0.1 + 2 * std::pow(n, -0.7), 1e-4}});
  const FloorFit fit = fit_floor(points, 0, 1000);
  EXPECT_NEAR(fit.beta.value, 0.7, 1e-9);
  EXPECT_NEAR(fit.floor.value, 0.1, 1e-9);
  EXPECT_NEAR(fit.c, 2, 1e-9);
  EXPECT_TRUE(fit.identified);
  EXPECT_NEAR(fit_floor(points, 0.01, 1000).floor.high, 0.1 + 1.962 * 0.01, 1e-4);
}

TEST(FloorFit, SaysWhenTheDataCannotTell) {
  std::vector<CurvePoint> slow;
  std::vector<CurvePoint> level;
  for (int n = 20; n <= 320; n *= 2) {
    slow.push_back({1.0 * n, {0.15 + 0.3 * std::pow(n, -0.4), 0.01}});
    level.push_back({1.0 * n, {0.3, 0.001}});
  }
  EXPECT_FALSE(fit_floor(slow, 0, 15).identified);
  EXPECT_FALSE(fit_floor(level, 0, 15).identified);
  EXPECT_LT(fit_floor(level, 0, 15).floor.high, 0.302);
}

TEST(FloorFit, SlowIntervalsCover) {
  constexpr int kTrials = 300;
  Rng rng = make_stream({.seed = 1});
  double beta_covered = 0;
  double floor_covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const double shift = 0.002 * boost::random::normal_distribution<double>()(rng);
    const auto sizes = testing::simulate(
        16, [&](double n) { return 0.1 + shift + 3 / std::sqrt(n) * testing::skewed_noise(rng, 0.3); });
    std::vector<CurvePoint> points;
    for (const SizeSummary& size : summarise(sizes)) points.push_back({size.n, {size.value, size.standard_error}});
    const FloorFit fit = fit_floor(points, 0.002, 15);
    beta_covered += fit.beta.low <= 0.5 && 0.5 <= fit.beta.high ? 1.0 / kTrials : 0;
    floor_covered += fit.floor.low <= 0.1 && 0.1 <= fit.floor.high ? 1.0 / kTrials : 0;
  }
  std::cout << "coverage " << beta_covered << " for beta, " << floor_covered << " for the floor\n";
  EXPECT_NEAR(beta_covered, 0.96, 0.035);
  EXPECT_NEAR(floor_covered, 0.96, 0.035);
}

}  // namespace
}  // namespace svmrates
