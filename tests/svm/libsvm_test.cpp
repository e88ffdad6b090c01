#include "svm/libsvm.hpp"

#include "svm/reference.hpp"

namespace svmrates::testing {
namespace {

FitResult expect_same_as_libsvm(const Sample& sample, const Values& model, svm_parameter settings) {
  SCOPED_TRACE(describe(model) + "d=" + std::to_string(sample.dimension()));
  settings.eps = 1e-6;
  const Libsvm theirs(sample, settings);
  FitResult ours = fit_at_cost(sample, with(model, {{"offset", true}}), settings.C, settings.gamma, {.gap = 1e-9});
  EXPECT_TRUE(ours.finished());
  EXPECT_NEAR(ours.objective / theirs.objective(), 1, 1e-6);
  const Points queries = workload::draw(50, sample.dimension(), 2).x;
  const std::vector<double> values = ours.function->evaluate(queries);
  for (std::size_t i = 0; i < queries.size(); ++i) EXPECT_NEAR(values[i], theirs(queries[i]), 2e-3);
  EXPECT_NEAR(static_cast<double>(ours.support_vectors), theirs.support_vectors(), 3);
  return ours;
}

TEST(Libsvm, SlowGaussianKernel) {
  for (const int dimension : {1, 2, 3, 4, 12}) {
    for (const double cost : {0.5, 20.0}) {
      const Sample sample = workload::draw(dimension < 4 ? 300 : 100, dimension);
      const svm_parameter settings = Libsvm::settings(cost, 100.0 / (dimension * dimension));
      expect_same_as_libsvm(sample, {{"solver", "exact"}}, settings);
      if (dimension < 4) expect_same_as_libsvm(sample, {{"solver", "grid"}}, settings);
    }
  }
}

// Labels that a plane predicts, with one in six flipped.
Sample tilted_sample() {
  Sample sample = workload::draw(200, 3);
  for (std::size_t i = 0; i < sample.size(); ++i)
    sample.y[i] = (sample.x[i][0] > sample.x[i][2]) == (i % 6 > 0) ? 1 : -1;
  return sample;
}

TEST(Libsvm, LinearKernel) {
  svm_parameter settings = Libsvm::settings(5, 1);
  settings.kernel_type = LINEAR;
  expect_same_as_libsvm(tilted_sample(), {{"kernel", "linear"}}, settings);
}

TEST(Libsvm, PolynomialKernel) {
  svm_parameter settings = Libsvm::settings(2, 0.7);
  settings.kernel_type = POLY;
  settings.degree = 4;
  settings.coef0 = 0.5;
  expect_same_as_libsvm(tilted_sample(), {{"kernel", "polynomial"}, {"degree", 4.0}, {"coef0", 0.5}}, settings);
}

// So nearly linear that both reach the same stationary point.
TEST(Libsvm, TanhKernelHasNoCertificate) {
  svm_parameter settings = Libsvm::settings(1, 0.1);
  settings.kernel_type = SIGMOID;
  const FitResult result = expect_same_as_libsvm(tilted_sample(), {{"kernel", "tanh"}}, settings);
  EXPECT_EQ(result.stop_reason, StopReason::stationary);
  EXPECT_TRUE(std::isnan(result.gap));
  EXPECT_TRUE(std::isnan(result.norm));
}

}  // namespace
}  // namespace svmrates::testing
