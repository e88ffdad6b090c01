#pragma once

#include <algorithm>

#include "svmrates/svm/dual/problem.hpp"

namespace svmrates {

// Maximises  dual(a) - a u - q (a - a0)^2 / 2,  that is, solves  a = -phi'(u + q (a - a0)).
// With q = c Q_ii this is one step of coordinate descent; with a small q, the slope of a smoothed loss.
class Proximal {
 public:
  struct Solution {
    double slope;      // a
    double curvature;  // phi'' there: infinite on a kink
  };

  explicit Proximal(const DualProblem& problem);

  // Newton's method stops at a step below `tolerance`; the result is within the dual's domain all the same.
  [[nodiscard]] Solution solve(double margin, double start, double stiffness, double tolerance) const;

  // The best value of one coefficient while the others are held.
  [[nodiscard]] double step(double cost, double coefficient, double margin, double inverse_diagonal) const {
    if (hinge_) {
      const double wanted = coefficient + (1 - margin) * inverse_diagonal;
      const double positive = wanted > 0 ? wanted : 0;
      return positive < cost ? positive : cost;
    }
    return cost * solve(margin, coefficient / cost, cost / inverse_diagonal, kStepTolerance).slope;
  }

  // The nearest coefficient at which the dual is finite.
  [[nodiscard]] double project(double cost, double coefficient) const {
    return std::min(std::max(coefficient, lowest_ * cost), highest_ * cost);
  }

  [[nodiscard]] bool is_hinge() const { return hinge_; }
  // Whether phi has a kink at 1, or unbounded curvature beside it.
  [[nodiscard]] bool is_rough() const;

 private:
  static constexpr double kStepTolerance = 0.1;  // descent comes back to a row, so a rough step will do

  const Loss* loss_;
  bool hinge_;
  bool flat_past_one_;
  double kink_;  // -phi' just left of 1
  double lowest_;
  double highest_;
};

}  // namespace svmrates
