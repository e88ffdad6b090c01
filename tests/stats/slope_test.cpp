#include "svmrates/stats/slope.hpp"

#include <gmock/gmock.h>

#include "stats/simulation.hpp"
#include "svmrates/stats/verdict.hpp"

namespace svmrates {
namespace {

using testing::covers;
using testing::frequency;
using ::testing::HasSubstr;
using testing::simulate;
using testing::skewed_noise;

double coverage(int trials, std::size_t replicates, double sigma, Statistic statistic = {}) {
  return frequency(trials, [&](Rng& rng) {
    const auto sizes = simulate(replicates, [&](double n) { return 3 * std::pow(n, -0.4) * skewed_noise(rng, sigma); });
    return covers(*fit_rate(sizes, statistic).slope, 0.4);
  });
}

// Means 1, 1/2, 1/4 at n = 1, 4, 16, each with a relative standard error of 0.1 on one degree of freedom. The end
// points have weights 1/(2 log 4), so the slope has standard error 0.1 sqrt(2)/(2 log 4) on two, and t = 4.302653.
TEST(Slope, MatchesAHandCalculation) {
  const std::vector<Replicates> sizes{{16, {0.225, 0.275}}, {1, {0.9, 1.1}}, {4, {0.45, 0.55}}};
  const RateFit fit = fit_rate(sizes);
  EXPECT_NEAR(fit.slope->beta, 0.5, 1e-12);
  EXPECT_NEAR(fit.slope->intercept, 0, 1e-12);
  EXPECT_NEAR(fit.slope->half_width(), 4.302653 * 0.1 * std::sqrt(2) / (2 * std::log(4)), 1e-6);
  EXPECT_NEAR(fit.points[1].local_slope->value, 0.5, 1e-12);
  EXPECT_NEAR(fit.points[1].local_slope->error, 0.1 * std::sqrt(2) / std::log(4), 1e-12);
}

// Residuals (-1, 2, -1) log(2)/3 give RSS = (2/3) log(2)^2 on one degree of freedom, where t = 12.706205.
TEST(Slope, UsesTheResidualsWithoutReplicates) {
  const std::vector<Replicates> sizes{{1, {1}}, {4, {1}}, {16, {0.25}}};
  const Slope slope = *fit_rate(sizes).slope;
  EXPECT_NEAR(slope.half_width(), 12.706205 * std::sqrt(1.0 / 12), 1e-5);
  EXPECT_TRUE(std::isnan(slope.monte_carlo_half_width));
}

TEST(Slope, SlowCoverageIs95PercentUnderSkewedNoise) {
  for (const std::size_t replicates : {1, 8, 32}) {
    for (const double sigma : {0.5, 1.0}) EXPECT_NEAR(coverage(2000, replicates, sigma), 0.95, 0.02) << replicates;
  }
}

TEST(Slope, SlowQuantileIntervalsCover) {
  EXPECT_GT(coverage(300, 8, 0.5, {0.5}), 0.92);
  EXPECT_GT(coverage(300, 32, 0.5, {0.9}), 0.92);
}

TEST(Slope, AQuantileHasItsOwnRate) {
  std::vector<Replicates> sizes;
  for (const double n : {100.0, 400.0, 1600.0}) sizes.push_back({n, {0.5 / n, 1 / n, 1}});
  EXPECT_NEAR(fit_rate(sizes, {0.5}).slope->beta, 1, 1e-12);
  EXPECT_LT(fit_rate(sizes).slope->beta, 0.01);
  EXPECT_THAT(fit_rate(sizes, {0.9}).no_slope, HasSubstr("at least 7 replicates"));
}

TEST(Slope, WidensAndSaysSoWhenThePointsBend) {
  Rng rng = make_stream({});
  const RateFit fit = fit_rate(simulate(32, [&](double n) { return (0.01 + 10 / n) * skewed_noise(rng, 0.1); }));
  EXPECT_TRUE(fit.slope->curved);
  EXPECT_GT(fit.slope->widening, 5);
  EXPECT_LT(fit.upper_half->high, fit.slope->low);
}

TEST(Slope, ZerosAreNeverDropped) {
  std::vector<Replicates> sizes{{10, {0.1}}, {20, {0}}, {40, {0.01}}, {80, {1e-12}, 1e-10}, {160, {0}}};
  EXPECT_EQ(judge(fit_rate(sizes), 0.5, 0.05), Verdict::inconclusive);
  sizes.back().values.resize(400);
  EXPECT_EQ(fit_rate(sizes).vanishes_from, 80);
  EXPECT_EQ(judge(fit_rate(sizes), 0.5, 0.05), Verdict::vanishes);
  sizes.resize(3);
  EXPECT_THAT(fit_rate(sizes).no_slope, HasSubstr("zero at n = 20"));
  EXPECT_EQ(judge(fit_rate(sizes), 0.5, 0.05), Verdict::inconclusive);
  sizes.resize(1);
  EXPECT_THAT(fit_rate(sizes).no_slope, HasSubstr("at least 3 sizes"));
}

TEST(Verdict, TakesTheFirstLineThatFits) {
  const auto verdict = [](double low, double high) {
    return to_string(judge(Slope{.low = low, .high = high}, 0.5, 0.125));
  };
  EXPECT_EQ(verdict(0.375, 0.625), "tight");
  EXPECT_EQ(verdict(0.63, 0.7), "faster");
  EXPECT_EQ(verdict(0.625, 0.7), "consistent");
  EXPECT_EQ(verdict(0.2, 0.37), "slower");
  EXPECT_EQ(verdict(0.2, 0.375), "inconclusive");
}

TEST(PairedDifference, SlowCoversAndBeatsSeparateIntervals) {
  for (const Statistic statistic : {Statistic{}, Statistic{0.5}}) {
    double narrowing = 0;
    const int trials = statistic.quantile ? 150 : 1000;
    const double covered = frequency(trials, [&](Rng& rng) {
      const auto first = simulate(16, [&](double n) { return std::pow(n, -0.5) * skewed_noise(rng, 0.5); });
      auto second = first;
      for (Replicates& size : second) {
        for (double& value : size.values) value *= std::pow(size.n, 0.03) * skewed_noise(rng, 0.05);
      }
      const Slope difference = *paired_difference(first, second, statistic);
      narrowing += difference.half_width() / fit_rate(first, statistic).slope->half_width() / trials;
      return covers(difference, 0.03);
    });
    EXPECT_GT(covered, 0.92);
    EXPECT_LT(narrowing, 0.3);
  }
}

}  // namespace
}  // namespace svmrates
