#include <gtest/gtest.h>

#include "counts/trial.hpp"

namespace svmrates::testing {
namespace {

using FitSeed = std::function<std::shared_ptr<const DecisionFunction>(std::uint64_t)>;

// The largest difference from points, in standard errors, among the means and the variances of both risks.
double largest_score(const Trial& trial, const FitSeed& fit_counts, std::uint64_t replicates) {
  std::array<Moments, 2> points;
  std::array<Moments, 2> counts;
  for (std::uint64_t seed = 0; seed < replicates; ++seed) {
    const Risks of_points = trial.risks(trial.fit_points(trial.points(seed), 1), 0.05, seed);
    const Risks of_counts = trial.risks(fit_counts(seed), 0.05, seed);
    for (const int risk : {0, 1}) {
      points[risk].values.push_back(of_points[risk]);
      counts[risk].values.push_back(of_counts[risk]);
    }
  }
  double largest = 0;
  for (const int risk : {0, 1}) {
    const Moments& a = points[risk];
    const Moments& b = counts[risk];
    if (a.mean() == 0 && b.mean() == 0) continue;
    largest =
        std::max({largest, std::abs(a.mean() - b.mean()) / std::hypot(a.error_of_mean(), b.error_of_mean()),
                  std::abs(a.variance() - b.variance()) / std::hypot(a.error_of_variance(), b.error_of_variance())});
  }
  return largest;
}

TEST(CountedFitSlow, CountsAndPointsGiveTheSameMeansAndSpreads) {
  for (const TrialSpec& spec : agreement_trials()) {
    const Trial trial(spec);
    const auto fit_counts = [&](std::uint64_t seed) { return trial.fit_counts(seed, 0).function; };
    EXPECT_LT(largest_score(trial, fit_counts, 40), 4) << spec.name();
  }
}

TEST(CountedFit, BinsThatAreTooCoarseFailThatComparison) {
  const Trial trial({{"flat", {{"alpha", 2.0}}}, 12, 5e-4, 0.0625});
  const auto fit_coarse = [&](std::uint64_t seed) { return trial.fit_rows(trial.counts(seed).rows({0.25}), 1e-4, 1); };
  EXPECT_GT(largest_score(trial, fit_coarse, 40), 4);
}

// The reference is a fit on 64 bins to a kernel's width, with no refinement.
TEST(CountedFit, RefinementRemovesTheHingesFalseFloor) {
  constexpr double kWidth = 9e-4;
  const Trial trial({{"hypercube", {{"alpha", 2.0}, {"scale", 1.0 / 16}, {"amplitude", 0.02}}}, 32, 2e-8, kWidth});
  const auto unrefined = [&](int level) {
    return trial.risks(trial.fit_rows(trial.counts(1).rows({kWidth, level}), 1e-6, 2), 0.003)[1];
  };
  const double reference = unrefined(kFinestBinningLevel);
  EXPECT_GT(unrefined(0), 2 * reference);
  for (const auto& [level, tolerance] : {std::pair{0, 0.04}, {1, 0.01}}) {
    const RefinedFit refined = trial.fit_counts(1, level);
    EXPECT_TRUE(refined.settled);
    EXPECT_NEAR(trial.risks(refined.function, 0.003)[1] / reference, 1, tolerance) << level;
  }
}

TEST(CountedFit, IsNotSettledIfRowsRunOutOrAFitFails) {
  const Trial trial({{"hypercube", {{"alpha", 2.0}, {"scale", 1.0 / 16}, {"amplitude", 0.02}}}, 32, 2e-8, 9e-4});
  const auto fit_rows = [&](const Sample& rows, double gap) { return trial.fit_rows(rows, gap, 0); };
  EXPECT_FALSE(fit_refined(trial.counts(1), {.length = 9e-4, .max_rows = 4000}, trial.loss(), fit_rows).settled);
  const auto fail = [](const Sample& /*rows*/, double /*gap*/) { return nullptr; };
  EXPECT_FALSE(fit_refined(trial.counts(1), {9e-4}, trial.loss(), fail).settled);
}

// The kernel is nearly constant, and the rows' costs are large and uneven.
TEST(CountedFit, DescentOnASmoothLossConvergesUnderAWideKernel) {
  const CountedLaw law(distribution("holder", {{"dimension", 2.0}, {"s", 0.5}, {"scale", 0.25}}));
  const ModelSpec model = make_model_spec({{"loss", "least-squares"}}, 2);
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    FitOptions options = options_at_level(0, 2);
    options.algorithm = "descent";
    options.max_iterations = 1000;
    const Sample rows = CountedSample(law, 3072, seed).rows({0.9});
    EXPECT_EQ(fit(rows, model, 1.0 / 65536, 1.2, options).stop_reason, StopReason::converged) << seed;
  }
}

// x is uniform and eta = x. For f = 4 (x - 0.53), the error rate is 1/4 + 0.03^2, and the hinge loss is the integral
// of x (3.12 - 4x) up to 0.78 plus that of (1 - x) (4x - 1.12) from 0.28.
TEST(CountedFit, HeldOutScoresMatchTheirIntegrals) {
  const CountedSample sample(CountedLaw(distribution("flat", {{"alpha", 2.0}})), kLargestCountedSample, 1);
  const Rule f([](Point x) { return 4 * (x[0] - 0.53); });
  EXPECT_NEAR(error_rate(sample, f, {0.25}), 0.2509, 0.04 * 0.0009);
  const double hinge = 4 * (std::pow(0.78, 3) + std::pow(0.72, 3)) / 6;
  EXPECT_NEAR(mean_loss(sample, f, *make_loss("hinge"), {0.25}), hinge, 0.04 * (hinge - 0.5));
  EXPECT_NEAR(mean_loss(sample, f, *make_loss("hinge"), {0.25, 3}), hinge, 0.001 * (hinge - 0.5));
}

}  // namespace
}  // namespace svmrates::testing
