#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/distributions.hpp"
#include "svmrates/risk/excess_risk.hpp"
#include "svmrates/risk/population.hpp"
#include "svmrates/svm/fit.hpp"

namespace svmrates {
namespace {

// Plain Monte Carlo on fresh draws, from the losses' values alone: 0-1, surrogate and clipped, with standard errors.
std::array<Estimate, 3> monte_carlo_excess(const Distribution& law, const DecisionFunction& f, const Loss& loss,
                                           std::size_t draws) {
  Rng rng = make_stream({.purpose = "test"});
  const Nodes nodes = law.draw_points(draws, rng);
  const std::vector<double> values = f.evaluate(nodes.x);
  const auto count = static_cast<double>(draws);
  std::array<Estimate, 3> sums{};
  for (std::size_t i = 0; i < draws; ++i) {
    const double m = nodes.margin[i];
    const auto risk = [&](double value) { return (1 + m) / 2 * loss.value(value) + (1 - m) / 2 * loss.value(-value); };
    const double best = risk(loss.minimiser(m));
    const std::array costs{(values[i] >= 0) != (m >= 0) ? std::abs(m) : 0, risk(values[i]) - best,
                           risk(std::clamp(values[i], -1.0, 1.0)) - best};
    for (std::size_t k = 0; k < 3; ++k) {
      sums[k].value += costs[k] / count;
      sums[k].error += costs[k] * costs[k] / count;
    }
  }
  for (Estimate& sum : sums) sum.error = std::sqrt((sum.error - sum.value * sum.value) / count);
  return sums;
}

void expect_monte_carlo_agrees(const Distribution& law, const DecisionFunction& f, const Loss& loss,
                               std::size_t draws) {
  const ExcessRisk risk = excess_risk(law, f, loss);
  const std::array integrals{risk.zero_one, risk.surrogate, risk.clipped};
  const std::array<Estimate, 3> plain = monte_carlo_excess(law, f, loss, draws);
  EXPECT_TRUE(risk.converged);
  for (std::size_t k = 0; k < 3; ++k) {
    EXPECT_NEAR(integrals[k].value, plain[k].value, 4 * std::hypot(plain[k].error, integrals[k].error / 2)) << k;
    EXPECT_LE(integrals[k].error, 0.01 * integrals[k].value) << k;
  }
  EXPECT_LE(risk.zero_one.value - risk.zero_one.error, loss.zero_one_bound(risk.clipped.value + risk.clipped.error));
}

double wavy(Point x) { return 1.5 * std::sin(9 * x[0] + 4 * x.back() + 1); }

TEST(MonteCarlo, SlowEveryFamilyWithASmoothAndAJumpingFunction) {
  for (const auto& example : testing::example_distributions()) {
    SCOPED_TRACE(example.name());
    const auto law = example.make();
    expect_monte_carlo_agrees(*law, testing::Rule(wavy, 0.1), *make_loss("hinge"), 50'000);
    const testing::Rule steps([](Point x) { return std::round(wavy(x)) + 0.1; });
    expect_monte_carlo_agrees(*law, steps, *make_loss("least-squares"), 50'000);
  }
}

TEST(MonteCarlo, SlowFittedModelsInOneTwoAndThreeDimensions) {
  for (const int d : {1, 2, 3}) {
    for (const char* family : {"multiscale", "sphere"}) {
      SCOPED_TRACE(family + std::to_string(d));
      const auto law = testing::distribution(family, {{"dimension", 1.0 * d}, {"alpha", 1.5 / d}});
      Rng rng = make_stream({});
      const ModelSpec spec = make_model_spec(Values{}, d);
      const double gamma = 2 / std::pow(law->feature_length(), 2);
      const FitResult fitted = fit(law->draw(600, rng), spec, 1e-3, gamma, {.gap = 1e-3});
      expect_monte_carlo_agrees(*law, *fitted.function, *spec.loss, 200'000);
    }
  }
}

TEST(Population, SlowWeightedLossLessTheBayesRiskIsTheExcess) {
  const auto loss = make_loss("least-squares");
  const testing::Rule f(wavy, 0.1);
  for (const auto& example : testing::example_distributions()) {
    const auto law = example.make();
    const Sample sample = weighted_sample(population_nodes(*law, 0.1, 1 << 14));
    const std::vector<double> values = f.evaluate(sample.x);
    double risk = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) risk += sample.weights[i] * loss->value(sample.y[i] * values[i]);
    // The risk of f = 0 is 1, so the Bayes risk is 1 less that function's excess.
    const double bayes = 1 - excess_risk(*law, testing::Rule([](Point) { return 0.0; }, 1), *loss).surrogate.value;
    EXPECT_NEAR(risk - bayes, excess_risk(*law, f, *loss).surrogate.value, 0.02 * risk) << example.name();
  }
}

}  // namespace
}  // namespace svmrates
