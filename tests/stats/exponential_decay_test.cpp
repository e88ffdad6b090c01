#include <gtest/gtest.h>

#include <boost/random/binomial_distribution.hpp>

#include "stats/simulation.hpp"

namespace svmrates {
namespace {

using testing::frequency;
using testing::simulate;
using testing::skewed_noise;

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

// Each of 1,000 fits at n = 1, 2, ..., 2^14 is perfect or wholly wrong, so the mean is zero once none fails.
template <class Chance>
std::optional<ExponentialDecay> decay_of_failures(Rng& rng, Chance chance) {
  constexpr int kFits = 1000;
  std::vector<Replicates> sizes;
  for (int power = 0; power <= 14; ++power) {
    Replicates& size = sizes.emplace_back(Replicates{.n = std::ldexp(1.0, power)});
    size.values.assign(kFits - boost::random::binomial_distribution<int>(kFits, chance(size.n))(rng), 0);
    size.values.resize(kFits, 1);
  }
  return fit_rate(sizes).faster_than_power;
}

TEST(ExponentialDecay, SlowIsFoundWhereItVanishes) {
  for (const double scale : {4, 32}) {
    const double found = frequency(200, [&](Rng& rng) {
      const auto decay = decay_of_failures(rng, [&](double n) { return std::exp(-n / scale); });
      return decay && decay->r_low <= 1 && 1 <= decay->r_high;
    });
    EXPECT_GT(found, 0.8) << scale;
  }
}

TEST(ExponentialDecay, SlowIsNotMistakenForPowerLawsThatVanish) {
  const auto alarms = [](auto chance) {
    return frequency(300, [&](Rng& rng) { return decay_of_failures(rng, chance).has_value(); });
  };
  for (const double beta : {1, 2, 4}) {
    for (const double shift : {0, 16, 64}) {
      EXPECT_LE(alarms([&](double n) { return 0.5 * std::pow((1 + shift) / (n + shift), beta); }), 0.01)
          << beta << ' ' << shift;
    }
  }
  EXPECT_LE(alarms([](double n) { return 0.5 * std::pow((1 + std::log(n)) / n, 2); }), 0.01);
}

TEST(ExponentialDecay, SlowIsNotMistakenForPowerLaws) {
  for (const auto law : {+[](double n) { return 1 / std::sqrt(n); }, +[](double n) { return 1 / (n + 3000); },
                         +[](double n) { return std::pow(std::log(n), 4) / n; }}) {
    const double alarms = frequency(1000, [&](Rng& rng) {
      const auto sizes = simulate(8, [&](double n) { return law(n) * skewed_noise(rng, 0.3); });
      return fit_rate(sizes).faster_than_power.has_value();
    });
    EXPECT_LE(alarms, 0.01);
  }
}

}  // namespace
}  // namespace svmrates
