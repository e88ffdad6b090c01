#include "svmrates/core/loss.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace svmrates {
namespace {

std::vector<std::shared_ptr<const Loss>> every_loss() {
  std::vector<std::shared_ptr<const Loss>> losses;
  for (const char* name : {"hinge", "least-squares", "exp-hinge", "logistic"}) losses.push_back(make_loss(name));
  for (const double r : {1.5, 2.0, 4.0}) {
    Parameters parameters("", {{"loss", "r-norm"}, {"r", r}});
    losses.push_back(make_loss(parameters));
  }
  return losses;
}

// By brute force, on a grid that holds the kinks at -1 and 1.
template <class Function>
double grid_minimum(Function function) {
  double least = kInfinity;
  for (int step = -4000; step <= 4000; ++step) least = std::min(least, function(step / 1000.0));
  return least;
}

TEST(Loss, ExcessIsConditionalRiskLessItsMinimum) {
  for (const auto& loss : every_loss()) {
    for (const double margin : {-0.9, -0.3, 0.0, 0.6}) {
      const auto risk = [&](double f) { return ((1 + margin) * loss->value(f) + (1 - margin) * loss->value(-f)) / 2; };
      const double least = grid_minimum(risk);
      for (const double f : {-1.7, -0.2, 0.5, 2.0}) {
        EXPECT_NEAR(loss->excess(margin, f), risk(f) - least, 1e-5) << loss->name();
      }
      EXPECT_LE(std::abs(margin), loss->zero_one_bound(loss->excess(margin, 0)) + 1e-12) << loss->name();
    }
  }
}

TEST(Loss, DualAndDerivativesFollowFromTheValue) {
  constexpr double kStep = 1e-5;
  for (const auto& loss : every_loss()) {
    for (const double u : {-1.5, 0.0, 0.7}) {
      EXPECT_NEAR(loss->derivative(u), (loss->value(u + kStep) - loss->value(u - kStep)) / (2 * kStep), 1e-6);
      EXPECT_NEAR(loss->curvature(u), (loss->derivative(u + kStep) - loss->derivative(u - kStep)) / (2 * kStep), 1e-6);
      const double a = -loss->derivative(u);
      EXPECT_NEAR(loss->dual(a), grid_minimum([&](double v) { return loss->value(v) + a * v; }), 1e-5) << loss->name();
    }
  }
}

TEST(Loss, PropertiesFollowFromTheValue) {
  for (const auto& loss : every_loss()) {
    EXPECT_EQ(loss->is_hinge(), loss->value(-2) == 3 && loss->value(2) == 0) << loss->name();
    EXPECT_EQ(loss->excess_is_squared_distance(), std::abs(loss->excess(0.5, 2.5) - 4) < 1e-12) << loss->name();
    EXPECT_EQ(loss->has_bounded_minimiser(), loss->value(1) == 0) << loss->name();
  }
}

// Where 2 eta - 1 = h everywhere, f = 0 errs by h and has a squared distance of h^2, so the bound E / h is attained.
TEST(Loss, BoundUnderAMarginIsSharpForLeastSquares) {
  const auto loss = make_loss("least-squares");
  EXPECT_DOUBLE_EQ(loss->zero_one_bound_under_margin(loss->excess(0.4, 0), {.margin_bound = 0.4}), 0.4);
  EXPECT_EQ(loss->zero_one_bound_under_margin(0.1, {}), kInfinity);
  EXPECT_EQ(make_loss("logistic")->zero_one_bound_under_margin(0.1, {.margin_bound = 0.4}), kInfinity);
}

}  // namespace
}  // namespace svmrates
