#include "svmrates/stats/slope.hpp"

#include <gmock/gmock.h>

#include <iostream>

#include "stats/simulation.hpp"
#include "svmrates/stats/verdict.hpp"

namespace svmrates {
namespace {

using testing::covers;
using ::testing::HasSubstr;
using testing::simulate;
using testing::skewed_noise;

// The fraction of trials for which `succeeds` holds.
template <class Trial>
double frequency(int trials, Trial succeeds) {
  Rng rng = make_stream({.seed = 1});
  int count = 0;
  for (int trial = 0; trial < trials; ++trial) count += succeeds(rng) ? 1 : 0;
  const double fraction = 1.0 * count / trials;
  std::cout << "frequency " << fraction << '\n';
  return fraction;
}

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

TEST(ExponentialDecay, IsFoundWithItsParameters) {
  for (const double r : {0.25, 0.5, 1.0}) {
    const double c = 12 / std::pow(65536, r);
    Rng rng = make_stream({});
    const auto sizes = simulate(32, [&](double n) { return std::exp(-c * std::pow(n, r)) * skewed_noise(rng, 0.3); });
    const ExponentialDecay decay = fit_rate(sizes).faster_than_power.value();
    EXPECT_NEAR(decay.r, r, 0.04);
    EXPECT_NEAR(std::log(decay.c / c), 0, 0.5);
    EXPECT_LT(decay.r_high - decay.r_low, 0.15);
  }
}

// Each fit is either perfect or wholly wrong, so the mean is zero once no replicate fails.
std::vector<Replicates> rare_failures(double (*chance)(double), Rng& rng) {
  std::vector<Replicates> sizes;
  for (int power = 0; power <= 11; ++power) {
    Replicates& size = sizes.emplace_back(Replicates{.n = std::ldexp(1.0, power)});
    for (int i = 0; i < 1000; ++i) size.values.push_back(uniform(rng) < chance(size.n) ? 1 : 0);
  }
  return sizes;
}

TEST(ExponentialDecay, SlowIsToldFromAPowerWhereBothVanish) {
  const auto found = [](double (*chance)(double), bool (*counts)(const ExponentialDecay&)) {
    return frequency(100, [&](Rng& rng) {
      const auto decay = fit_rate(rare_failures(chance, rng)).faster_than_power;
      return decay && counts(*decay);
    });
  };
  const auto covers_one = +[](const ExponentialDecay& decay) { return decay.r_low <= 1 && 1 <= decay.r_high; };
  EXPECT_GT(found([](double n) { return std::exp(-n / 4); }, covers_one), 0.9);
  EXPECT_LT(found([](double n) { return 0.5 / (n * n); }, [](const ExponentialDecay&) { return true; }), 0.05);
}

TEST(ExponentialDecay, SlowIsNotMistakenForPowerLaws) {
  for (const auto law : {+[](double n) { return 1 / std::sqrt(n); }, +[](double n) { return 1 / (n + 3000); },
                         +[](double n) { return std::pow(std::log(n), 4) / n; }}) {
    const double alarms = frequency(200, [&](Rng& rng) {
      const auto sizes = simulate(8, [&](double n) { return law(n) * skewed_noise(rng, 0.3); });
      return fit_rate(sizes).faster_than_power.has_value();
    });
    EXPECT_LT(alarms, 0.05);
  }
}

}  // namespace
}  // namespace svmrates
