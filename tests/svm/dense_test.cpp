#include <Eigen/Core>
#include <Eigen/LU>

#include "svm/reference.hpp"

namespace svmrates::testing {
namespace {

Eigen::MatrixXd gaussian_matrix(const Points& points, double gamma) {
  const auto n = static_cast<Eigen::Index>(points.size());
  Eigen::MatrixXd matrix(n, n);
  for (Eigen::Index k = 0; k < n * n; ++k)
    matrix(k) = std::exp(-gamma * squared_distance(points[k / n], points[k % n]));
  return matrix;
}

// The primal objective of f = K beta + b, with b last in `unknowns`.
double dense_objective(const Sample& sample, const Eigen::MatrixXd& kernel, const Loss& loss, double lambda,
                       const Eigen::VectorXd& unknowns) {
  const Eigen::Index n = kernel.rows();
  const Eigen::VectorXd values = kernel * unknowns.head(n);
  double total = lambda * values.dot(unknowns.head(n));
  for (Eigen::Index i = 0; i < n; ++i) total += sample.weight(i) * loss.value(sample.y[i] * (values[i] + unknowns[n]));
  return total;
}

// Damped Newton steps on  2 lambda beta_i + weight_i y_i phi'(u_i) = 0,  with sum beta = 0 or b = 0.
double dense_minimum(const Sample& sample, const ModelSpec& spec, double lambda, double gamma) {
  const Eigen::MatrixXd kernel = gaussian_matrix(sample.x, gamma);
  const Eigen::Index n = kernel.rows();
  const auto objective = [&](const Eigen::VectorXd& at) {
    return dense_objective(sample, kernel, *spec.loss, lambda, at);
  };
  Eigen::VectorXd unknowns = Eigen::VectorXd::Zero(n + 1);
  for (int iteration = 0; iteration < 20; ++iteration) {
    const Eigen::VectorXd values = kernel * unknowns.head(n);
    Eigen::MatrixXd jacobian = Eigen::MatrixXd::Zero(n + 1, n + 1);
    Eigen::VectorXd residual = Eigen::VectorXd::Zero(n + 1);
    for (Eigen::Index i = 0; i < n; ++i) {
      const double margin = sample.y[i] * (values[i] + unknowns[n]);
      residual[i] = 2 * lambda * unknowns[i] + sample.weight(i) * sample.y[i] * spec.loss->derivative(margin);
      jacobian(i, n) = sample.weight(i) * spec.loss->curvature(margin);
      for (Eigen::Index j = 0; j < n; ++j) jacobian(i, j) = jacobian(i, n) * kernel(i, j) + (i == j ? 2 * lambda : 0);
      jacobian(n, spec.offset ? i : n) = 1;
    }
    Eigen::VectorXd step = jacobian.partialPivLu().solve(residual);
    while (objective(unknowns - step) > objective(unknowns) + 1e-15) step /= 2;
    unknowns -= step;
  }
  return objective(unknowns);
}

Sample weighted_sample(std::size_t n, int dimension) {
  Sample sample = workload::draw(n, dimension);
  Rng rng = make_stream({.seed = 5});
  for (std::size_t i = 0; i < n; ++i)
    sample.weights.push_back(i % 10 == 0 ? 0 : 4 * std::pow(uniform(rng), 3) / static_cast<double>(n));
  return sample;
}

// Both solvers, each by both algorithms.
template <class Check>
void for_each_method(const Sample& sample, const Values& model, double lambda, double gamma, double gap, Check check) {
  for (const char* solver : {"grid", "exact"}) {
    for (const char* algorithm : {"descent", "second-order"}) {
      SCOPED_TRACE(describe(model) + solver + " " + algorithm + " d=" + std::to_string(sample.dimension()));
      const ModelSpec spec = make_model_spec(with(model, {{"solver", solver}}), sample.dimension());
      const FitResult result = fit(sample, spec, lambda, gamma, {.gap = gap, .taps = 24, .algorithm = algorithm});
      EXPECT_TRUE(converged(result, gap));
      check(result);
    }
  }
}

// A loose fit too must be within its stated gap of the minimum.
TEST(DenseSolve, SlowSmoothLossesReachItsMinimum) {
  for (const Values& loss : {Values{{"loss", "least-squares"}}, Values{{"loss", "logistic"}},
                             Values{{"loss", "r-norm"}, {"r", 2.0}}, Values{{"loss", "r-norm"}, {"r", 3.5}}}) {
    for (const int dimension : {1, 2}) {
      for (const bool offset : {false, true}) {
        const Sample sample = weighted_sample(50, dimension);
        const Values model = with(loss, {{"offset", offset}});
        const double minimum = dense_minimum(sample, make_model_spec(model, dimension), 2e-3, 40);
        for (const double gap : {1e-2, 1e-9}) {
          for_each_method(sample, model, 2e-3, 40, gap, [&](const FitResult& result) {
            EXPECT_GE(result.objective, minimum - 1e-10);
            EXPECT_LE(result.objective * (1 - result.gap), minimum + 1e-10);
          });
        }
      }
    }
  }
}

// Weak duality, with a dense matrix: this covers the losses with a kink, where Newton's method does not apply.
TEST(DenseSolve, SlowConfirmsEveryCertificate) {
  constexpr double kLambda = 1e-3;
  const Sample sample = weighted_sample(60, 1);
  const Eigen::MatrixXd kernel = gaussian_matrix(sample.x, 80);
  for (const Values& model : all_losses()) {
    const std::shared_ptr<const Loss> loss = make_model_spec(model, 1).loss;
    for_each_method(sample, model, kLambda, 80, 1e-7, [&](const FitResult& result) {
      Eigen::VectorXd unknowns = Eigen::VectorXd::Zero(61);
      double dual = 0;
      for (Eigen::Index i = 0; i < 60; ++i) {
        unknowns[i] = sample.y[i] * result.dual_coefficients[i];
        if (sample.weight(i) == 0) continue;
        dual +=
            sample.weight(i) * loss->dual((1 - 1e-15) * 2 * kLambda * result.dual_coefficients[i] / sample.weight(i));
      }
      const double squared_norm = unknowns.head(60).dot(kernel * unknowns.head(60));
      const double primal = dense_objective(sample, kernel, *loss, kLambda, unknowns);
      EXPECT_NEAR(result.objective, primal, 1e-9);
      EXPECT_NEAR(result.norm * result.norm, squared_norm, 1e-7);
      EXPECT_NEAR(result.gap, 1 - (dual - kLambda * squared_norm) / primal, 1e-9);
    });
  }
}

}  // namespace
}  // namespace svmrates::testing
