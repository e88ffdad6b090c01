#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "svm/workload.hpp"
#include "svmrates/svm/fit.hpp"

namespace svmrates::testing {

inline double squared_distance(Point a, Point b) {
  double total = 0;
  for (std::size_t j = 0; j < a.size(); ++j) total += (a[j] - b[j]) * (a[j] - b[j]);
  return total;
}

// A fit at LIBSVM's C, with the model's keys given plainly.
inline FitResult fit_at_cost(const Sample& sample, const Values& model, double cost, double gamma,
                             const FitOptions& options = {}) {
  return fit(sample, make_model_spec(model, sample.dimension()), workload::lambda_at_cost(sample.size(), cost), gamma,
             options);
}

inline double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!(std::abs(a[i] - b[i]) <= largest)) largest = std::abs(a[i] - b[i]);
  }
  return largest;
}

inline ::testing::AssertionResult converged(const FitResult& result, double gap = 1e-6) {
  if (result.stop_reason == StopReason::converged && result.gap <= gap) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << to_string(result.solver) << " " << result.algorithm << ": "
                                       << to_string(result.stop_reason) << " at gap " << result.gap << " after "
                                       << result.iterations;
}

// Every loss, with r on each side of 2.
inline std::vector<Values> all_losses() {
  return {{{"loss", "hinge"}},
          {{"loss", "least-squares"}},
          {{"loss", "r-norm"}, {"r", 1.3}},
          {{"loss", "r-norm"}, {"r", 4.0}},
          {{"loss", "exp-hinge"}},
          {{"loss", "logistic"}}};
}

inline Values with(Values values, const Values& more) {
  for (const auto& [key, value] : more) values[key] = value;
  return values;
}

inline std::string describe(const Values& values) {
  std::string text;
  for (const auto& [key, value] : values) text += key + "=" + to_string(value) + " ";
  return text;
}

}  // namespace svmrates::testing
