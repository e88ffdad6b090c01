#include "svmrates/counts/binomial.hpp"

#include <gtest/gtest.h>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <cmath>
#include <functional>

namespace svmrates {
namespace {

constexpr int kDraws = 200'000;
constexpr std::uint64_t kHuge = std::uint64_t{1} << 50U;

// The p-value of Pearson's test, on classes that end at the mean plus -3.5, -3, ..., 3.5 deviations.
double goodness_of_fit(const std::function<double(KeyedStream&)>& draw, double mean, double deviation,
                       const std::function<double(double)>& cdf) {
  std::vector<double> ends;
  for (int step = -7; step <= 7; ++step) {
    const double end = std::floor(mean + step * deviation / 2);
    if (end >= 0 && (ends.empty() || end > ends.back()) && cdf(end) > 1e-4 && cdf(end) < 1 - 1e-4) ends.push_back(end);
  }
  std::vector<double> seen(ends.size() + 1);
  for (int i = 0; i < kDraws; ++i) {
    KeyedStream stream(KeyedStream::derive(1, i));
    ++seen[std::ranges::lower_bound(ends, draw(stream)) - ends.begin()];
  }
  double statistic = 0;
  for (std::size_t k = 0; k < seen.size(); ++k) {
    const double expected = kDraws * ((k < ends.size() ? cdf(ends[k]) : 1) - (k > 0 ? cdf(ends[k - 1]) : 0));
    statistic += std::pow(seen[k] - expected, 2) / expected;
  }
  return boost::math::cdf(complement(boost::math::chi_squared(static_cast<double>(ends.size())), statistic));
}

auto binomial_draw(std::uint64_t n, double first, double second) {
  return [=](KeyedStream& stream) { return static_cast<double>(draw_binomial(n, first, second, stream)); };
}

TEST(Binomial, MatchesTheExactLaw) {
  for (const auto& [n, p] :
       {std::pair{7, 0.5}, {64, 0.5}, {65, 0.5}, {30, 0.2}, {25, 0.41}, {1000, 0.011}, {900, 0.9}}) {
    const boost::math::binomial law(n, p);
    const auto cdf = [&](double k) { return boost::math::cdf(law, std::min(k, law.trials())); };
    EXPECT_GT(goodness_of_fit(binomial_draw(n, p, 1 - p), mean(law), standard_deviation(law), cdf), 1e-4) << n;
  }
}

// At these counts the normal law is exact to 1e-4 or better.
TEST(Binomial, IsNormalAtHugeCountsAndNoticesAnErrorOfOneInABillion) {
  for (const double p : {0.5, 0.3, 1e-6}) {
    const double mean = static_cast<double>(kHuge) * p;
    const double deviation = std::sqrt(mean * (1 - p));
    const auto cdf = [&](double k) { return std::erfc((mean - k - 0.5) / deviation / std::sqrt(2.0)) / 2; };
    EXPECT_GT(goodness_of_fit(binomial_draw(kHuge, p, 1 - p), mean, deviation, cdf), 1e-4) << p;
    EXPECT_LT(goodness_of_fit(binomial_draw(kHuge, p + 1e-9, 1 - p), mean, deviation, cdf), 1e-4) << p;
  }
}

TEST(Binomial, HasItsMeanVarianceAndLastBitAtHugeCounts) {
  const double mean = 0.25 * static_cast<double>(kHuge);
  KeyedStream stream(2);
  double sum = 0;
  double squares = 0;
  double odd = 0;
  for (int i = 0; i < kDraws; ++i) {
    const std::uint64_t k = draw_binomial(kHuge, 1, 3, stream);
    const double z = (static_cast<double>(k) - mean) / std::sqrt(0.75 * mean);
    sum += z;
    squares += z * z;
    odd += static_cast<double>(k % 2);
  }
  EXPECT_NEAR(sum / kDraws, 0, 4 / std::sqrt(kDraws));
  EXPECT_NEAR(squares / kDraws, 1, 4 * std::sqrt(2.0 / kDraws));
  EXPECT_NEAR(odd / kDraws, 0.5, 2 / std::sqrt(kDraws));
}

TEST(Binomial, IsPoissonWhereEitherSideIsTiny) {
  for (const double mean : {0.05, 3.0, 9.9, 10.1, 200.0}) {
    const double p = mean / static_cast<double>(kHuge);
    const auto cdf = [&](double k) { return boost::math::cdf(boost::math::poisson(mean), k); };
    const auto others = [&](KeyedStream& stream) {
      return static_cast<double>(kHuge - draw_binomial(kHuge, 1, p, stream));
    };
    EXPECT_GT(goodness_of_fit(binomial_draw(kHuge, p, 1), mean, std::sqrt(mean), cdf), 1e-4) << mean;
    EXPECT_GT(goodness_of_fit(others, mean, std::sqrt(mean), cdf), 1e-4) << mean;
  }
}

TEST(Binomial, GivesNothingToAnEmptyPart) {
  KeyedStream stream(3);
  EXPECT_EQ(draw_binomial(kHuge, 0, 1e-300, stream), 0U);
  EXPECT_EQ(draw_binomial(kHuge, 1e-300, 0, stream), kHuge);
  EXPECT_EQ(draw_binomial(0, 1, 1, stream), 0U);
}

}  // namespace
}  // namespace svmrates
