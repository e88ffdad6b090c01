#include <gmock/gmock.h>

#include "svm/reference.hpp"

namespace svmrates::testing {
namespace {

const Values kHingeOnly[] = {{{"loss", "hinge"}}};

// Each solver, with and without an offset, must converge; and they must agree, as far as the grid's error allows.
void expect_all_converge(const Sample& sample, double cost, double gamma, std::span<const Values> losses) {
  for (const Values& loss : losses) {
    for (const bool offset : {false, true}) {
      const Values model = with(loss, {{"offset", offset}});
      SCOPED_TRACE(describe(model) + "d=" + std::to_string(sample.dimension()) + " C=" + std::to_string(cost) +
                   " gamma=" + std::to_string(gamma));
      const FitResult exact = fit_at_cost(sample, with(model, {{"solver", "exact"}}), cost, gamma);
      const FitResult grid = fit_at_cost(sample, with(model, {{"solver", "grid"}}), cost, gamma);
      EXPECT_TRUE(converged(exact));
      EXPECT_TRUE(converged(grid));
      EXPECT_NEAR(grid.objective, exact.objective, 1e-5 * exact.objective);
    }
  }
}

TEST(HardInput, SlowLargeCost) {
  for (const int dimension : {1, 2}) {
    for (const double cost : {1e3, 1e6}) expect_all_converge(workload::draw(120, dimension), cost, 30, all_losses());
  }
  expect_all_converge(workload::draw(100, 3), 1e6, 10, kHingeOnly);
}

TEST(HardInput, SlowLargeCostAtTwoThousandPoints) {
  for (const Values& loss : all_losses()) {
    EXPECT_TRUE(converged(fit_at_cost(workload::draw(2000, 1), with(loss, {{"solver", "grid"}}), 1e6, 200)))
        << describe(loss);
  }
  EXPECT_TRUE(converged(fit_at_cost(workload::draw(2000, 1), {{"solver", "exact"}, {"offset", true}}, 1e6, 2e4)));
}

TEST(HardInput, SlowDuplicatedPointsWithOppositeLabels) {
  for (const int dimension : {1, 2}) {
    Sample sample = workload::draw(60, dimension);
    for (std::size_t i = 0; i < 40; ++i) {
      const std::vector<double> point(sample.x[i % 25].begin(), sample.x[i % 25].end());
      sample.x.push_back(point);
      sample.y.push_back(static_cast<std::int8_t>(-sample.y[i % 25]));
    }
    for (const double cost : {1.0, 1e6}) expect_all_converge(sample, cost, 50, all_losses());
  }
}

// By symmetry f = 0, and the objective is phi(0).
TEST(HardInput, OnePointWithBothLabels) {
  const Sample sample{{1, std::vector<double>(10, 0.3)}, {1, -1, 1, -1, 1, -1, 1, -1, 1, -1}};
  for (const Values& loss : all_losses()) {
    const FitResult result = fit_at_cost(sample, loss, 1e6, 1);
    EXPECT_TRUE(converged(result)) << describe(loss);
    EXPECT_NEAR(result.objective, make_model_spec(loss, 1).loss->value(0), 2e-6);
  }
}

TEST(HardInput, SlowOneClassOnly) {
  for (const int dimension : {1, 2}) {
    Sample sample = workload::draw(100, dimension);
    sample.y.assign(100, -1);
    for (const double cost : {1.0, 1e6}) expect_all_converge(sample, cost, 20, all_losses());
    EXPECT_EQ(fit_at_cost(sample, {{"offset", true}}, 1, 20).offset, -1);
  }
}

TEST(HardInput, OnePoint) {
  for (const int dimension : {1, 3}) {
    for (const double cost : {1e-3, 1.0, 1e6}) expect_all_converge(workload::draw(1, dimension), cost, 5, all_losses());
  }
}

TEST(HardInput, DataFarFromTheOrigin) {
  for (const int dimension : {1, 2}) {
    Sample far = workload::draw(150, dimension);
    for (double& coordinate : far.x.coordinates) coordinate += 1e9;
    Sample near = far;
    for (double& coordinate : near.x.coordinates) coordinate -= 1e9;
    expect_all_converge(far, 10, 50, kHingeOnly);
    EXPECT_NEAR(fit_at_cost(far, {}, 10, 50).objective, fit_at_cost(near, {}, 10, 50).objective, 1e-6);
  }
}

TEST(HardInput, ConstantFeature) {
  const Sample line = workload::draw(150, 1);
  Sample plane{.x = {.dimension = 2}, .y = line.y};
  for (const double coordinate : line.x.coordinates) plane.x.push_back(std::array{7.0, coordinate});
  expect_all_converge(plane, 10, 50, kHingeOnly);
  EXPECT_NEAR(fit_at_cost(plane, {}, 10, 50).objective, fit_at_cost(line, {}, 10, 50).objective, 1e-6);
}

TEST(HardInput, SlowAnyGamma) {
  for (const double gamma : {1e-6, 1e-2, 1e4, 1e12}) {
    for (const double cost : {1.0, 1e6}) {
      expect_all_converge(workload::draw(100, 1), cost, gamma, all_losses());
      expect_all_converge(workload::draw(60, 2), cost, gamma, kHingeOnly);
    }
  }
  expect_all_converge(workload::draw(30, 3), 1, 1e12, kHingeOnly);
}

// 1e20 nodes in the bounding box. The points are alone, so each has f = C y and the objective is 1 - C/2.
TEST(HardInput, GridFarLargerThanTheSample) {
  const Sample sample = workload::draw(200, 3);
  const FitResult result = fit_at_cost(sample, {{"solver", "grid"}}, 0.5, 1e12);
  EXPECT_NEAR(result.objective, 0.75, 1e-6);
  const std::vector<double> values = result.function->evaluate(sample.x);
  for (std::size_t i = 0; i < values.size(); ++i) EXPECT_NEAR(values[i], 0.5 * sample.y[i], 1e-5);
}

TEST(HardInput, StopsAtTheIterationLimitAndSaysSo) {
  for (const char* solver : {"grid", "exact"}) {
    const FitResult result = fit_at_cost(workload::draw(300, 2), {{"solver", solver}}, 1e4, 50, {.max_iterations = 3});
    EXPECT_EQ(to_string(result.stop_reason), "iteration-limit");
    EXPECT_FALSE(result.finished());
    EXPECT_EQ(result.iterations, 3);
    EXPECT_GT(result.gap, 1e-6);
  }
}

TEST(HardInput, StopsWhenRoundingHidesTheGap) {
  const FitResult result = fit_at_cost(workload::draw(100, 1), {}, 1e14, 30, {.gap = 1e-15});
  EXPECT_EQ(result.stop_reason, StopReason::numerical_failure);
  EXPECT_TRUE(std::isfinite(result.objective));
}

}  // namespace
}  // namespace svmrates::testing
