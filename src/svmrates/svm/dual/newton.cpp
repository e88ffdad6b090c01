// Newton's method with a line search on the primal, in the coefficients. The loss is smoothed about a dual point a0
// (see Proximal), and a0 moves to each smoothed problem's solution: the method of multipliers. A smooth loss needs
// next to no smoothing, and this is then plain Newton.
#include <cmath>

#include "svmrates/svm/dual/proximal.hpp"
#include "svmrates/svm/dual/subproblem.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {
namespace {

class SmoothedNewton {
 public:
  explicit SmoothedNewton(Subproblem& sub)
      : sub_(sub),
        size_(sub.problem.size()),
        proximal_(sub.problem),
        smoothing_(proximal_.is_rough() ? 0.1 : 0),
        centre_(sub.point.coefficients),
        implied_(size_),
        shifts_(size_),
        step_(size_),
        change_(size_) {
    linearise(0);
  }

  // The iterate, brought within the dual's domain.
  [[nodiscard]] DualPoint feasible_point() const {
    DualPoint point = sub_.point;
    for (std::size_t i = 0; i < size_; ++i) {
      point.coefficients[i] = proximal_.project(sub_.problem.costs[i], point.coefficients[i]);
    }
    sub_.update_margins(point);
    return point;
  }

  // Returns the Newton decrement, about twice the distance from the smoothed problem's minimum.
  double step() {
    DualPoint& point = sub_.point;
    for (std::size_t i = 0; i < size_; ++i) step_[i] = shifts_[i] * (implied_[i] - point.coefficients[i]);
    sub_.factorise(shifts_);
    offset_step_ = sub_.solve(shifts_, step_, change_);
    const double decrement = -slope(0);
    if (!(decrement > 0)) return 0;
    const double length = search_line(decrement);
    add_multiple(length, step_, point.coefficients.data());
    add_multiple(length, change_, point.margins.data());
    point.offset += length * offset_step_;
    return decrement;
  }

  // What is left of the gap once the smoothed problem is solved, about.
  [[nodiscard]] double smoothing_error() const {
    double total = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const double move = implied_[i] - centre_[i];
      total += stiffness(i) * move * move / sub_.problem.costs[i];
    }
    return total;
  }

  void recentre() {
    centre_ = implied_;
    smoothing_ /= 5;
    sub_.update_margins(sub_.point);
    linearise(0);
  }

 private:
  [[nodiscard]] double stiffness(std::size_t i) const {
    return std::max(smoothing_, sub_.problem.costs[i] * sub_.least_shift() * 100);
  }

  // The smoothed loss's slopes and inverse curvatures, this far along the step.
  void linearise(double length) {
    for (std::size_t i = 0; i < size_; ++i) {
      const double cost = sub_.problem.costs[i];
      const double margin = sub_.point.margins[i] + length * change_[i];
      const Proximal::Solution at = proximal_.solve(margin, centre_[i] / cost, stiffness(i), 1e-7);
      implied_[i] = cost * at.slope;
      shifts_[i] = (stiffness(i) + 1 / std::max(at.curvature, 1e-20)) / cost;
    }
  }

  // The objective's derivative along the step, after linearise(length).
  [[nodiscard]] double slope(double length) const {
    double total = -offset_step_ * (1 - length) * sub_.total_imbalance(sub_.point);
    for (std::size_t i = 0; i < size_; ++i) {
      total += (sub_.point.coefficients[i] + length * step_[i] - implied_[i]) * change_[i];
    }
    return total;
  }

  // Secant steps, kept off the bracket's ends, until the derivative is small. Leaves the loss linearised there.
  double search_line(double decrement) {
    double low = 0;
    double high = 1;
    double low_slope = -decrement;
    double high_slope = 0;
    double length = 1;
    for (int trial = 0;; ++trial) {
      linearise(length);
      const double here = slope(length);
      if ((here <= 0.05 * decrement && (here >= -0.2 * decrement || trial == 0)) || trial == 40) return length;
      (here < 0 ? low : high) = length;
      (here < 0 ? low_slope : high_slope) = here;
      const double share = low_slope / (low_slope - high_slope);
      length = low + (high - low) * (share > 0.2 ? std::min(share, 0.9) : 0.2);
    }
  }

  Subproblem& sub_;
  std::size_t size_;
  Proximal proximal_;
  double smoothing_;
  std::vector<double> centre_;
  std::vector<double> implied_;  // the coefficients that the margins call for
  std::vector<double> shifts_;
  std::vector<double> step_;
  std::vector<double> change_;
  double offset_step_ = 0;
};

}  // namespace

std::int64_t run_newton(Subproblem& sub, double goal, std::int64_t max_steps) {
  DualPoint best = sub.point;
  double best_gap = sub.absolute_gap(best);
  SmoothedNewton method(sub);
  std::int64_t steps = 0;
  for (int idle = 0; steps < max_steps && idle < 12 && !(best_gap <= goal);) {
    const double decrement = method.step();
    ++steps;
    if (decrement > std::max(1e3 * goal, 0.1 * method.smoothing_error())) continue;
    DualPoint candidate = method.feasible_point();
    const double gap = sub.absolute_gap(candidate);
    idle = gap < 0.9 * best_gap || decrement > 1e-3 * goal ? 0 : idle + 1;
    if (!(gap >= best_gap) && std::isfinite(gap)) {
      best = std::move(candidate);
      best_gap = gap;
    }
    if (decrement <= std::max(1e-3 * goal, 0.1 * method.smoothing_error())) method.recentre();
  }
  sub.point = std::move(best);
  return steps;
}

}  // namespace svmrates
