#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/distributions.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/risk/excess_risk.hpp"
#include "svmrates/risk/population.hpp"
#include "svmrates/svm/fit.hpp"

namespace svmrates {
namespace {

std::shared_ptr<const Distribution> formula(double dimension, const std::string& eta, const std::string& density,
                                            double low = 0, double high = 1) {
  return testing::distribution(
      "formula", {{"dimension", dimension}, {"eta", eta}, {"density", density}, {"low", low}, {"high", high}});
}

ExcessRisk risk_of_a_cut(const Distribution& law, double root, std::optional<double> length_scale = {}) {
  return excess_risk(law, testing::Rule([root](Point x) { return x[0] - root; }, length_scale), *make_loss("hinge"));
}

void expect_covers(const Estimate& estimate, double truth) {
  EXPECT_NEAR(estimate.value, truth, 2 * estimate.error);
  EXPECT_LE(estimate.error, 0.01 * estimate.value);
}

// The first fit of a study with seed 1: n = 256, lambda = 0.1 n^-0.5, gamma = 4 n^0.3, and an offset.
ExcessRisk risk_of_first_fit(const std::string& eta, const std::string& density) {
  Parameters parameters("distribution.", {{"family", "formula"}, {"eta", eta}, {"density", density}});
  const auto law = make_distribution(parameters);
  const std::string identity = parameters.identity();
  Rng rng = make_stream({.seed = 1, .subject = identity, .n = 256});
  const ModelSpec spec = make_model_spec(Values{{"offset", true}}, 1);
  const FitResult fitted = fit(law->draw(256, rng), spec, 0.1 / 16, 4 * std::pow(256, 0.3), {.gap = 1e-6});
  return excess_risk(*law, *fitted.function, *spec.loss);
}

// The values are those of scikit-learn's SVC on the same sample, integrated on a fine grid. So they also hold the
// samples fixed. The tolerance is that of the integration, 1%.
TEST(FormulaFeatures, FitsOnANarrowBoxANarrowPeakAndAFastWave) {
  EXPECT_NEAR(risk_of_first_fit("x", "1+2000.0*(abs(x-0.4)<0.00025)").surrogate.value / 0.0273, 1, 0.01);
  const ExcessRisk peak = risk_of_first_fit("x", "1+2000.0*exp(-((x-0.45)/0.0002)^2/2)");
  EXPECT_NEAR(peak.zero_one.value / 0.0654, 1, 0.01);
  EXPECT_NEAR(peak.surrogate.value / 0.1337, 1, 0.01);
  EXPECT_NEAR(risk_of_first_fit("0.5+(x-0.5)*(0.5+0.45*cos(2*pi*512*x))", "1").surrogate.value / 0.01033, 1, 0.01);
}

// The integral of tanh(x) times the normal density from 0 to 0.3 is 0.01730.
TEST(FormulaFeatures, SlowANormalLawInAWideRange) {
  for (const double reach : {200.0, 1e6}) {
    expect_covers(risk_of_a_cut(*formula(2, "1/(1+exp(-2*x1))", "exp(-(x1^2+x2^2)/2)", -reach, reach), 0.3).zero_one,
                  0.01730);
  }
}

// Half of the mass is in a box at x1 = 0.52 that no probe of a grid hits. There |m| = 0.04, and on the rest the
// integral of 2 x - 1 from 0.5 to 0.53 is 0.0009.
TEST(FormulaFeatures, SlowAHiddenBoxIsDrawnAndIntegrated) {
  for (const double dimension : {1.0, 2.0, 3.0}) {
    const auto law = formula(dimension, "x1", "1 + 1e9*(abs(x1-0.52) < 5e-10)");
    expect_covers(risk_of_a_cut(*law, 0.53).zero_one, (0.04 + 0.0009) / 2);
    const auto share_in_box = [](const Nodes& nodes, double total) {
      double share = 0;
      for (std::size_t i = 0; i < nodes.size(); ++i)
        share += std::abs(nodes.x[i][0] - 0.52) < 6e-10 ? nodes.weight[i] : 0;
      return share / total;
    };
    Rng rng = make_stream({});
    EXPECT_NEAR(share_in_box(law->draw_points(10'000, rng), 10'000), 0.5, 0.025);  // 5 standard errors
    EXPECT_NEAR(share_in_box(population_nodes(*law, 0.1), 1), 0.5, 0.01);
    Nodes graded{.x = {.dimension = law->dimension()}};  // as `certify` takes them
    for (const Stratum& stratum : law->strata(1e-10)) append_stratum_nodes(stratum, 512, 0, graded);
    EXPECT_NEAR(share_in_box(graded, 1), 0.5, 0.01);
  }
}

// f = 1 is wrong only on an island, where |m| = 0.8.
TEST(FormulaFeatures, SlowAnIslandOfTheOtherClass) {
  const auto risk = [](double dimension, const std::string& island) {
    return risk_of_a_cut(*formula(dimension, island + " ? 0.1 : 0.9", "1"), -1, 1);
  };
  expect_covers(risk(1, "abs(x-0.3) < 1e-8").zero_one, 0.8 * 2e-8);
  expect_covers(risk(2, "(x1-0.3)^2 + (x2-0.6)^2 < 1e-8").zero_one, 0.8 * std::numbers::pi * 1e-8);
  expect_covers(risk(3, "(x1-0.3)^2 + (x2-0.6)^2 + (x3-0.1)^2 < 1e-6").zero_one, 0.8 * 4 / 3 * std::numbers::pi * 1e-9);
  expect_covers(risk(2, "abs(x1+x2-1) < 1e-5").zero_one, 0.8 * 2e-5);
  const ExcessRisk unseen = risk(3, "abs(x1+x2+x3-1) < 1e-12");
  EXPECT_EQ(unseen.zero_one.value, 0);
  EXPECT_GT(unseen.resolution, 0.8 * 1e-12);
}

// The wave averages out, which leaves the integral of x - 0.5 from 0.5 to 0.6.
TEST(FormulaFeatures, AWaveTooFastForAnyPanel) {
  expect_covers(risk_of_a_cut(*formula(1, "0.5+(x-0.5)*(0.5+0.45*cos(2*pi*2^24*x))", "1"), 0.6, 1).zero_one, 0.005);
}

// A tenth of the mass is in a box of width 2e-6, on a hundredth of which f is wrong.
TEST(FormulaFeatures, AFunctionWithNoLengthScaleIsSearchedWhereTheMassIs) {
  const testing::Rule f([](Point x) { return std::abs(x[0] - 0.3000004) < 1e-8 ? -1.0 : 1.0; });
  expect_covers(excess_risk(*formula(1, "1", "9 + 5e5*(abs(x-0.3) < 1e-6)"), f, *make_loss("hinge")).zero_one,
                0.001 + 1.8e-8);
}

TEST(FormulaFeatures, SlowRefusesWhatItCannotIntegrate) {
  const auto refuses = [](double dimension, const char* eta, const char* density, const char* rule) {
    EXPECT_THAT([&] { formula(dimension, eta, density); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(rule)));
  };
  refuses(1, "x", "0.2 < x < 0.8", "density must join comparisons with &&");
  refuses(1, "rnd()", "1", "eta must");
  refuses(1, "x", "1/abs(x^2-0.1)", "density must be bounded");
  refuses(2, "x1", "1 + 1e8*(abs(x1^2+x2^2-0.25) < 1e-8)", "too thin to integrate");
  refuses(1, "0.5 + (abs(x-0.3) < 1e-8)", "1", "eta must be in [0, 1], got 1.5");
}

}  // namespace
}  // namespace svmrates
