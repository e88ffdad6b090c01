#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/distributions.hpp"
#include "svmrates/risk/excess_risk.hpp"

namespace svmrates {
namespace {

// The hinge excess of f = 1 is twice its 0-1 excess, and that is between 0 and 1, whatever the distribution.
void expect_sound(const testing::Example& example, double length_scale) {
  SCOPED_TRACE(example.name());
  const auto law = example.make();
  Rng rng = make_stream({});
  const Nodes nodes = law->draw_points(200, rng);
  EXPECT_TRUE(std::ranges::all_of(nodes.x.coordinates, [](double x) { return x >= 0 && x <= 1; }));
  EXPECT_TRUE(std::ranges::all_of(nodes.margin, [](double m) { return std::abs(m) <= 1; }));
  const testing::Rule one([](Point) { return 1.0; }, length_scale);
  const ExcessRisk risk = excess_risk(*law, one, *make_loss("hinge"), {.max_evaluations = 20'000});
  EXPECT_LE(risk.zero_one.value, 1.001);
  EXPECT_NEAR(risk.surrogate.value, 2 * risk.zero_one.value, 1e-9);
  if (example.values.at("kappa") == Value(kInfinity) && example.family != "multiscale") {
    EXPECT_NEAR(risk.zero_one.value, 0.5, 0.01);
  }
}

TEST(Extremes, SlowAnyExponentsGiveFiniteDrawsAndRisks) {
  for (const char* family : {"multiscale", "flat", "sphere"}) {
    for (const double d : {1.0, 2.0}) {
      for (const double alpha : {1e-6, 0.01, 100.0, 1e6}) {
        for (const double kappa : {1e-6, 1.0, 1e300, kInfinity}) {
          expect_sound({family, {{"dimension", d}, {"alpha", alpha}, {"kappa", kappa}}}, 0.01);
        }
      }
    }
  }
}

TEST(Extremes, SlowAnyDimensionAndKernelWidth) {
  for (const char* family : {"multiscale", "flat", "sphere"}) {
    expect_sound({family, {{"dimension", 1000.0}, {"alpha", 0.01}, {"kappa", kInfinity}}}, 1);
    for (const double length_scale : {1e-9, 1e3}) expect_sound({family, {{"kappa", kInfinity}}}, length_scale);
  }
}

}  // namespace
}  // namespace svmrates
