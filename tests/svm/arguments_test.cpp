#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "svm/reference.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;

std::string model_refusal(const Values& model, int dimension = 1) {
  return refusal([&] {
    Parameters parameters("learner.", model);
    make_model_spec(parameters, dimension);
    parameters.reject_unknown();
  });
}

std::string fit_refusal(const Sample& sample, double lambda = 1, double gamma = 1, const FitOptions& options = {},
                        const Values& model = {}) {
  return refusal([&] { return fit(sample, make_model_spec(model, 1), lambda, gamma, options); });
}

TEST(ModelSpec, RefusesWhatCannotBeFitted) {
  EXPECT_THAT(model_refusal({{"solver", "grid"}, {"kernel", "laplace"}}),
              HasSubstr("learner.solver grid needs the gaussian kernel, got laplace"));
  EXPECT_THAT(model_refusal({{"solver", "grid"}}, 6), HasSubstr("at most 5 dimensions, got 6"));
  EXPECT_THAT(model_refusal({{"hard_margin", true}, {"loss", "logistic"}}),
              HasSubstr("learner.loss hinge, got logistic"));
  EXPECT_THAT(model_refusal({{"hard_margin", true}, {"kernel", "tanh"}}), HasSubstr("positive definite"));
  EXPECT_THAT(model_refusal({{"kernel", "tanh"}, {"loss", "least-squares"}}), HasSubstr("not positive definite"));
  EXPECT_THAT(model_refusal({{"kernel", "polynomial"}, {"coef0", -1.0}}), HasSubstr("learner.coef0"));
  EXPECT_THAT(model_refusal({{"degree", 2.0}}), HasSubstr("degree"));
  EXPECT_EQ(model_refusal({{"kernel", "tanh"}, {"loss", "logistic"}}), "(accepted)");
}

TEST(Fit, RefusesBadSamples) {
  EXPECT_THAT(fit_refusal({}), HasSubstr("points, got 0"));
  EXPECT_THAT(fit_refusal({{1, {0, kNaN}}, {1, -1}}), HasSubstr("point 2"));
  EXPECT_THAT(fit_refusal({{1, {0, 1}}, {1, 0}}), HasSubstr("label 2 must be -1 or +1, got 0"));
  EXPECT_THAT(fit_refusal({{1, {0, 1, 2}}, {1, -1}}), HasSubstr("3 coordinates"));
  EXPECT_THAT(fit_refusal({{1, {0, 1}}, {1, -1}, {1, -1}}), HasSubstr("weight"));
  EXPECT_THAT(fit_refusal({{1, {0, 1}}, {1, -1}, {0, 0}}), HasSubstr("sum of the weights"));
  EXPECT_THAT(fit_refusal({{1, {0, 1e60}}, {1, -1}}, 1, 1, {}, {{"kernel", "polynomial"}}),
              HasSubstr("scale the data"));
  EXPECT_THAT(fit_refusal({{1, {0, 1e60}}, {1, -1}}, 1, 1, {}, {{"solver", "grid"}}), HasSubstr("use exact or auto"));
}

TEST(Fit, RefusesBadSettings) {
  const Sample sample = workload::draw(5, 1);
  const FitResult other = fit_at_cost(workload::draw(4, 1), {}, 1, 1);
  EXPECT_THAT(fit_refusal(sample, 0), HasSubstr("lambda"));
  EXPECT_THAT(fit_refusal(sample, 1, kNaN), HasSubstr("gamma"));
  EXPECT_THAT(fit_refusal(sample, 1, 1, {.gap = 0}), HasSubstr("gap"));
  EXPECT_THAT(fit_refusal(sample, 1, 1, {.taps = 30}), HasSubstr("taps must be even and from 6 to 28, got 30"));
  EXPECT_THAT(fit_refusal(sample, 1, 1, {.warm_start = &other}), HasSubstr("warm start"));
  EXPECT_THAT(fit_refusal(sample, 1, 1, {.algorithm = "smo"}), HasSubstr("algorithm"));
  EXPECT_EQ(fit_refusal(sample, 1, kNaN, {}, {{"kernel", "linear"}}), "(accepted)");
}

TEST(Fit, AutoTakesTheGridOnlyWhereItIsSmall) {
  const auto solver = [](std::size_t n, int dimension, double gamma) {
    return fit_at_cost(workload::draw(n, dimension), {}, 0.5, gamma, {.gap = 1e-3}).solver;
  };
  EXPECT_EQ(solver(2000, 1, 100), Solver::grid);
  EXPECT_EQ(solver(2000, 2, 50), Solver::grid);
  EXPECT_EQ(solver(2000, 3, 1e10), Solver::exact);
  EXPECT_EQ(solver(200, 5, 10), Solver::exact);
  EXPECT_EQ(solver(10, 1, 1e30), Solver::exact);
}

TEST(Fit, MemoryEstimateIsLinearInTheSampleWhateverGamma) {
  for (const int dimension : {1, 2, 3, 20}) {
    for (const double gamma : {10.0, 1e12}) {
      const std::size_t n = 1U << 24U;
      const std::size_t bytes = estimate_peak_bytes(n, dimension, gamma, make_model_spec({}, dimension));
      EXPECT_GT(bytes, n * 8 * dimension);
      EXPECT_LT(bytes, n * 1000);
    }
  }
}

}  // namespace
}  // namespace svmrates::testing
