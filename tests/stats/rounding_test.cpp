#include "svmrates/stats/rounding.hpp"

#include <gtest/gtest.h>

#include "svmrates/core/random.hpp"
#include "svmrates/stats/verdict.hpp"

namespace svmrates {
namespace {

TEST(VerdictDecimals, AddsDigitsOnlyWhereRoundingReachesAThreshold) {
  EXPECT_EQ(verdict_decimals(0.462, 0.532, 0.5, 0.05), 2);
  EXPECT_EQ(verdict_decimals(0.462, 0.532, 0.5, 0.05, 3), 3);
  EXPECT_EQ(verdict_decimals(0.448, 0.52, 0.5, 0.05), 3);
  EXPECT_EQ(verdict_decimals(0.44996, 0.52, 0.5, 0.05), 5);
  EXPECT_EQ(verdict_decimals(0.45, 0.52, 0.5, 0.05), 2);
  // 0.2832 is below 1/3 - 0.05, but 0.283 is not below 0.333 - 0.05.
  EXPECT_EQ(verdict_decimals(0.2832, 0.3, 1.0 / 3, 0.05), 4);
}

TEST(VerdictDecimals, ThePrintedNumbersGiveTheSameVerdict) {
  const auto rounded = [](double x, int decimals) {
    return std::round(x * std::pow(10, decimals)) / std::pow(10, decimals);
  };
  Rng rng = make_stream({});
  for (int trial = 0; trial < 5000; ++trial) {
    const double beta = uniform(rng);
    const double low = beta + 0.2 * (uniform(rng) - 0.5);
    const double high = low + 0.2 * uniform(rng);
    const int decimals = verdict_decimals(low, high, beta, 0.05);
    const Slope printed{.low = rounded(low, decimals), .high = rounded(high, decimals)};
    ASSERT_EQ(judge(printed, rounded(beta, std::max(decimals, kTheoryDecimals)), 0.05),
              judge(Slope{.low = low, .high = high}, beta, 0.05));
  }
}

}  // namespace
}  // namespace svmrates
