#include "svmrates/analysis/approximation.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/distributions.hpp"
#include "support/errors.hpp"
#include "svmrates/analysis/oracle_bound.hpp"

namespace svmrates {
namespace {

using testing::distribution;

// On an interval many kernel widths long, the kernel acts on a slow wave as the number mu = sqrt(pi/gamma) times
// exp(-w^2/(4 gamma)). Least squares then shrinks the wave by mu/(mu + lambda), and A = E m^2 lambda/(mu + lambda).
TEST(PopulationFit, LeastSquaresShrinksAWaveByTheKernelsSpectrum) {
  const auto wave = distribution("formula", {{"eta", "0.5 + 0.4*sin(10*pi*x)"}});
  const double gamma = 1e4;
  const double lambda = 0.01;
  const double mu = std::sqrt(std::numbers::pi / gamma) * std::exp(-std::pow(10 * std::numbers::pi, 2) / (4 * gamma));
  const PopulationFit best = fit_population(*wave, make_model_spec({{"loss", "least-squares"}}, 1), lambda, gamma);
  const double left = lambda / (mu + lambda);
  EXPECT_TRUE(best.converged);
  EXPECT_NEAR(best.regularised_error.value, 0.32 * left, 0.0032 * left);
  EXPECT_NEAR(best.risk.surrogate.value, 0.32 * left * left, 0.0032 * left * left);
}

// The exact side of the decomposition: E_phi(f_n) + lambda |f_n|^2 - A is never negative, and it shrinks with n.
TEST(PopulationFit, SlowNoSampleFitHasASmallerObjective) {
  const auto law = distribution("flat", {{"alpha", 2.0}});
  for (const char* loss : {"hinge", "least-squares", "r-norm", "exp-hinge", "logistic"}) {
    const ModelSpec spec = make_model_spec({{"loss", loss}}, 1);
    const Estimate least = fit_population(*law, spec, 1e-3, 50).regularised_error;
    const auto surplus = [&](std::size_t n) {
      Rng rng = make_stream({.n = n});
      const FitResult fitted = fit(law->draw(n, rng), spec, 1e-3, 50);
      return excess_risk(*law, *fitted.function, *spec.loss).surrogate.value + 1e-3 * fitted.norm * fitted.norm -
             least.value;
    };
    const double large_sample = surplus(20'000);
    EXPECT_GT(large_sample, -least.error) << loss;
    EXPECT_LT(large_sample, surplus(200) / 5) << loss;
  }
}

// A flat boundary has one scale, so Theorem 8's balance is attained: A ~ lambda^(1/2) at gamma ~ 1/lambda.
TEST(Approximation, SlowHingeFollowsTheorem8AndItsExactForm) {
  const ApproximationSweep sweep = sweep_approximation(*distribution("flat"), make_model_spec(Values{}, 1));
  ASSERT_EQ(sweep.claims.size(), 1U);
  EXPECT_EQ(sweep.claims[0].error_exponent, 0.5);
  EXPECT_EQ(sweep.claims[0].gamma_exponent, 1);
  EXPECT_EQ(sweep.claims[0].verdict, Verdict::tight);
  EXPECT_NEAR(sweep.gamma_exponent.value().beta, 1, 0.05);
  for (ApproximationPoint point : sweep.points) {
    EXPECT_FALSE(point.violates_bound());
    point.regularised_error.value *= 1000;
    EXPECT_TRUE(point.violates_bound());
  }
}

TEST(Approximation, SlowLeastSquaresIsAtLeastAsFastAsTheorem2) {
  const ApproximationSweep sweep =
      sweep_approximation(*distribution("sobolev", {{"s", 1.0}}), make_model_spec({{"loss", "least-squares"}}, 1));
  ASSERT_EQ(sweep.claims.size(), 2U);
  EXPECT_DOUBLE_EQ(sweep.claims[0].error_exponent, 1.0 / 2);
  EXPECT_DOUBLE_EQ(sweep.claims[1].error_exponent, 2.0 / 3);
  EXPECT_EQ(sweep.claims[0].verdict, Verdict::faster);
  EXPECT_TRUE(is_at_least(sweep.claims[1].verdict));
}

TEST(Approximation, AGridThatMissesTheBestWidthSaysSo) {
  const ApproximationSweep sweep = sweep_approximation(*distribution("flat"), make_model_spec(Values{}, 1),
                                                       {.lambdas = {1e-4, 1e-3, 1e-2}, .gammas = {2, 1, 2}});
  EXPECT_EQ(sweep.points.size(), 6U);
  EXPECT_FALSE(sweep.best.back().interior);
  EXPECT_FALSE(sweep.gamma_exponent);
}

TEST(Approximation, RefusesAModelThatTheTheoremsDoNotCover) {
  EXPECT_THAT(testing::refusal([] {
                sweep_approximation(*distribution("flat"), make_model_spec({{"offset", true}}, 1));
              }),
              ::testing::HasSubstr("no offset"));
}

TEST(OracleBound, SlowHoldsAlongItsSchedule) {
  const auto law = distribution("flat", {{"kappa", "inf"}, {"amplitude", 0.6}});
  const ModelSpec spec = make_model_spec(Values{}, 1);
  EXPECT_FALSE(oracle_bound_applies(*distribution("flat"), spec));
  ASSERT_TRUE(oracle_bound_applies(*law, spec));
  const std::vector<OraclePoint> points = trace_oracle_bound(*law, spec, 0.01, 50, 1);
  // At alpha = d = 1, gamma grows like n^(2/3), and lambda falls like n^(-2/3) (log n)^2.
  EXPECT_NEAR(points.back().gamma, 50 * 16, 1e-9);
  EXPECT_NEAR(points.back().lambda, 0.01 / 16 * 1.75 * 1.75, 1e-12);
  for (const OraclePoint& point : points) EXPECT_LT(point.excess, point.bound) << point.n;
  EXPECT_LT(points.back().excess, points.front().excess / 2);
}

}  // namespace
}  // namespace svmrates
