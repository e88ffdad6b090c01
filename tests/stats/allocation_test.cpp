#include "svmrates/stats/allocation.hpp"

#include <gtest/gtest.h>

#include <iostream>
#include <numeric>

#include "stats/simulation.hpp"

namespace svmrates {
namespace {

struct SequentialRun {
  PrecisionState state = PrecisionState::more;
  std::vector<Replicates> sizes = testing::simulate(0, [](double) { return 0.0; });
  double cost = 0;
};

// One replicate costs n.
template <class Error>
SequentialRun run_rounds(PrecisionTarget target, Error error) {
  SequentialRun run;
  std::vector<double> costs;
  costs.reserve(run.sizes.size());
  for (const Replicates& size : run.sizes) costs.push_back(size.n);
  while (run.state == PrecisionState::more) {
    const Round round = next_round(run.sizes, costs, target);
    run.state = round.state;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      for (auto& values = run.sizes[i].values; values.size() < round.replicates[i]; run.cost += costs[i]) {
        values.push_back(error(run.sizes[i].n));
      }
    }
  }
  return run;
}

// Equal counts R give the half-width 1.96 sqrt(sum_i w_i^2 (exp(sigma_i^2) - 1) / R). This credits them with known
// variances and no widening, which the rounds must pay for.
template <class Sigma>
double cost_of_equal_replicates(double half_width, Sigma sigma) {
  double variance = 0;
  double cost = 0;
  for (int power = 8; power <= 16; ++power) {
    const double n = std::ldexp(1.0, power);
    variance += std::pow((power - 12) / (60 * std::log(2)), 2) * std::expm1(std::pow(sigma(n), 2));
    cost += n;
  }
  return cost * variance * std::pow(1.96 / half_width, 2);
}

TEST(Allocation, SlowKeepsCoverageAndCostsLessThanEqualReplicates) {
  constexpr int kTrials = 600;
  // Noise that is the same at every n, and noise that falls with n as that of an excess risk does.
  for (const auto& [decay, least_saving] : {std::pair{0.0, 1.0}, std::pair{0.2, 2.0}}) {
    const auto sigma = [rate = decay](double n) { return 0.4 * std::pow(n / 256, -rate); };
    const double half_width = decay > 0 ? 0.007 : 0.015;
    Rng rng = make_stream({.seed = 1});
    double covered = 0;
    double met = 0;
    double cost = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const SequentialRun run =
          run_rounds({half_width}, [&](double n) { return std::pow(n, -0.4) * testing::skewed_noise(rng, sigma(n)); });
      covered += testing::covers(*fit_rate(run.sizes).slope, 0.4) ? 1.0 / kTrials : 0;
      met += run.state == PrecisionState::met ? 1.0 / kTrials : 0;
      cost += run.cost / kTrials;
    }
    const double saving = cost_of_equal_replicates(half_width, sigma) / cost;
    std::cout << "coverage " << covered << ", met " << met << ", equal replicates cost " << saving << " times more\n";
    EXPECT_NEAR(covered, 0.95, 0.025);
    EXPECT_GT(met, 0.95);
    EXPECT_GT(saving, least_saving);
  }
}

// An interval that chance has widened takes rounds that nothing foretells, so some forecasts are too low.
TEST(Allocation, ForeseesTheCostOfAllRoundsFromTheFirst) {
  int near = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Rng rng = make_stream({.seed = seed});
    const auto error = [&](double n) { return std::pow(n, -0.4) * testing::skewed_noise(rng, 0.4); };
    const std::vector<Replicates> first = testing::simulate(kFirstRoundReplicates, error);
    std::vector<double> costs(first.size());
    std::ranges::transform(first, costs.begin(), &Replicates::n);
    const Round round = next_round(first, costs, {0.01});
    const auto cost_of = [&](const auto& counts) {
      return std::inner_product(costs.begin(), costs.end(), counts.begin(), 0.0);
    };
    const double spent = run_rounds({0.01}, error).cost;
    EXPECT_GT(spent, 3 * cost_of(round.replicates)) << seed;
    near += std::abs(std::log(cost_of(round.foreseen) / spent)) < std::log(3) ? 1 : 0;
  }
  std::cout << near << " of 100 forecasts are within a factor of 3\n";
  EXPECT_GE(near, 80);
}

TEST(Allocation, SaysWhyItStopsShort) {
  Rng rng = make_stream({});
  const auto noise = [&] { return testing::skewed_noise(rng, 0.3); };
  EXPECT_EQ(run_rounds({0.01}, [&](double n) { return (0.01 + 10 / n) * noise(); }).state, PrecisionState::curvature);
  EXPECT_EQ(run_rounds({0.01}, [&](double n) { return n > 1000 ? 0 : noise(); }).state, PrecisionState::no_slope);
  const SequentialRun capped = run_rounds({0.001, 20}, [&](double n) { return noise() / n; });
  EXPECT_EQ(capped.state, PrecisionState::capped);
  EXPECT_EQ(capped.sizes.back().values.size(), 20U);
}

TEST(Allocation, CombinesSeriesByTheirGreatestNeed) {
  const std::vector<Round> rounds{{PrecisionState::met, {8, 20}}, {PrecisionState::more, {12, 8}}};
  EXPECT_EQ(combine_rounds(rounds).state, PrecisionState::more);
  EXPECT_EQ(combine_rounds(rounds).replicates, (std::vector<std::size_t>{12, 20}));
}

}  // namespace
}  // namespace svmrates
