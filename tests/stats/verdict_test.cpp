#include "svmrates/stats/verdict.hpp"

#include <gmock/gmock.h>

#include "stats/simulation.hpp"
#include "svmrates/stats/baseline.hpp"
#include "svmrates/stats/rare_failures.hpp"

namespace svmrates {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// At n = 100, 200, ..., `count` replicates that all have the given error.
std::vector<Replicates> table_of(const std::vector<double>& errors, std::size_t count, double resolution = 0) {
  std::vector<Replicates> sizes;
  sizes.reserve(errors.size());
  for (const double error : errors) {
    sizes.push_back({std::ldexp(100.0, static_cast<int>(sizes.size())), std::vector(count, error), resolution});
  }
  return sizes;
}

Verdict verdict_on(const std::vector<Replicates>& sizes, Statistic statistic = {}) {
  return judge(fit_rate(sizes, statistic), 0.5, 0.05);
}

std::string why(const std::vector<Replicates>& sizes) { return why_inconclusive(fit_rate(sizes), 0.5, 0.05); }

TEST(Vanishing, NeedsAResolutionFarBelowTheEarlierErrors) {
  for (const auto& sizes : {table_of({0.23, 0.23, 0.23}, 500, 0.36), table_of({0.4, 0.3, 0.2}, 500, 0.36),
                            table_of({0.4, 0.3, 0.4}, 500, 0.36)}) {
    EXPECT_THAT(fit_rate(sizes).no_slope, HasSubstr("cannot be resolved"));
    EXPECT_FALSE(fit_rate(sizes).vanishes_from);
    EXPECT_THAT(why(sizes), HasSubstr("finer resolution"));
  }
  EXPECT_EQ(verdict_on(table_of({0.4, 0.01, 0}, 500, 1e-4)), Verdict::vanishes);
}

TEST(Vanishing, CountsOnlyTheZerosThatAreResolved) {
  auto sizes = table_of({0, 0, 0}, 200);
  sizes[0].resolution = 0.01;
  EXPECT_EQ(fit_rate(sizes).vanishes_from, 200);
  sizes[1].resolution = 0.01;
  EXPECT_THAT(why(sizes), HasSubstr("200 replicates"));
}

TEST(Vanishing, IsNotASlowPowerThatSinksBelowTheResolution) {
  std::vector<Replicates> sizes;
  for (int power = 0; power <= 40; power += 4) {
    sizes.push_back({std::ldexp(1.0, power), std::vector(400, std::exp2(-power / 4.0)), 0.003});
  }
  EXPECT_THAT(why(sizes), HasSubstr("cannot be resolved"));
}

// 0.99^321 < 0.04 < 0.99^320, and 0.9^29 < 0.05 < 0.9^28.
TEST(Vanishing, NeedsMoreZerosThanLuckExplains) {
  EXPECT_EQ(verdict_on(table_of({0, 0, 0}, 107, 1e-12)), Verdict::vanishes);
  EXPECT_THAT(why(table_of({0, 0}, 160)), AllOf(HasSubstr("320 replicates, which may be luck"), HasSubstr("321")));
  EXPECT_EQ(verdict_on(table_of({0.1, 0.01, 0}, 29)), Verdict::vanishes);
  EXPECT_EQ(verdict_on(table_of({0.1, 0.01, 0}, 28)), Verdict::inconclusive);
  EXPECT_EQ(verdict_on(table_of({0.01, 0.02, 0.04, 0.08, 0.16, 0}, 1)), Verdict::inconclusive);
}

// Five failures all at the first of three sizes have chance 3^-5 = 0.4% at a constant rate, but 1.75^-5 = 6% at 1/n.
TEST(Vanishing, MustRuleOutTheRateThatTheoryAllows) {
  auto sizes = table_of({0, 0, 0}, 50);
  std::fill_n(sizes[0].values.begin(), 5, 1);
  EXPECT_EQ(judge(fit_rate(sizes), 0.05, 0.05), Verdict::vanishes);
  EXPECT_EQ(judge(fit_rate(sizes), 1.05, 0.05), Verdict::inconclusive);
  EXPECT_THAT(why_inconclusive(fit_rate(sizes), 1.05, 0.05), HasSubstr("may be luck"));
}

// 2^-6 < 0.05 / 3 < 2^-3.
TEST(Vanishing, OfAMedianIsASignTest) {
  EXPECT_EQ(verdict_on(table_of({0, 0, 0}, 2), {0.5}), Verdict::vanishes);
  EXPECT_EQ(verdict_on(table_of({0, 0, 0}, 1), {0.5}), Verdict::inconclusive);
}

std::vector<Replicates> root_n_law(std::size_t replicates, double sigma) {
  Rng rng = make_stream({});
  return testing::simulate(replicates, [&](double n) { return testing::skewed_noise(rng, sigma) / std::sqrt(n); });
}

TEST(Inconclusive, NamesTheRemedy) {
  EXPECT_EQ(why(root_n_law(32, 0.1)), "");
  EXPECT_THAT(why(table_of({0.1, 0.05}, 4)), HasSubstr("more sizes"));
  EXPECT_THAT(why(table_of({0.1, 0, 0.05}, 4)), HasSubstr("number of replicates"));
  EXPECT_THAT(why(table_of({0.1, 0.08, 0.05}, 1)), HasSubstr("several replicates"));
  EXPECT_THAT(why({{1, {0.9, 1.1}}, {4, {0.45, 0.55}}, {16, {0.225, 0.275}}}),
              AllOf(HasSubstr("holds 0.450"), HasSubstr("replicates.half_width to 0.025")));
  EXPECT_THAT(why({{1, {0.999, 1.001}}, {4, {0.7, 0.701}}, {16, {0.25, 0.2501}}}), HasSubstr("not on a line"));
}

TEST(RareFailures, WithholdAPassUntilTheyAreSeenToStop) {
  auto sizes = root_n_law(32, 0.1);
  sizes[0].values[0] = 1;
  EXPECT_TRUE(is_at_least(judge(*fit_rate(sizes).slope, 0.5, 0.05)));
  EXPECT_THAT(why(sizes), HasSubstr("1 of 288 fits"));
  // Three at the first of nine sizes have chance 9^-3 if they last.
  sizes[0].values[1] = sizes[0].values[2] = 1;
  EXPECT_FALSE(fit_rate(sizes).rare_failures);
}

TEST(DominatedMean, NamesTheSizeAndTheShare) {
  auto sizes = table_of({1, 1}, 64);
  EXPECT_FALSE(dominated_mean(sizes));
  sizes[1].values[5] = sizes[1].values[9] = 124;
  EXPECT_EQ(dominated_mean(sizes), "at n = 200, 2 of 64 fits carry 80% of the mean");
}

TEST(Baseline, PassesOnlyWithEvidence) {
  const RateFit power = fit_rate(root_n_law(32, 0.1));
  const RateFit gone = fit_rate(table_of({0, 0, 0}, 200));
  const RateFit lucky = fit_rate(table_of({0, 0, 0}, 2));
  const auto beside_itself = [&](double low, double high) {
    return judge_against_baseline(power, power, Slope{.low = low, .high = high}, 0.05);
  };
  EXPECT_EQ(beside_itself(0, 0), Verdict::tight);
  EXPECT_EQ(beside_itself(-0.4, 0.1), Verdict::inconclusive);
  EXPECT_EQ(beside_itself(-0.4, -0.1), Verdict::slower);
  EXPECT_EQ(judge_against_baseline(gone, power, {}, 0.05), Verdict::vanishes);
  EXPECT_EQ(judge_against_baseline(power, gone, {}, 0.05), Verdict::slower);
  EXPECT_EQ(judge_against_baseline(lucky, lucky, {}, 0.05), Verdict::inconclusive);
  RateFit failing = power;
  failing.rare_failures = RareFailures{.beta_drop = 0.1};
  EXPECT_EQ(judge_against_baseline(failing, power, Slope{}, 0.05), Verdict::inconclusive);
  EXPECT_EQ(judge_against_baseline(failing, failing, Slope{}, 0.05), Verdict::tight);
}

}  // namespace
}  // namespace svmrates
