// Newton's method with a line search on the primal, in the coefficients. The loss is smoothed about a dual point a0
// (see Proximal), and a0 moves to each smoothed problem's solution: the method of multipliers. A smooth loss needs
// next to no smoothing, and this is then plain Newton.
#include <cmath>

#include "svmrates/svm/dual/proximal.hpp"
#include "svmrates/svm/dual/subproblem.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {
namespace {

// A loss with a kink starts smoothed over this width of margins, which is divided at each new centre.
constexpr double kFirstSmoothing = 0.1;
constexpr double kSmoothingDivisor = 5;
constexpr double kLeastShiftsOfSmoothing = 100;  // keeps the equations well above the factorisation's limit
constexpr double kProximalTolerance = 1e-7;      // its square is near rounding
constexpr double kLeastLossCurvature = 1e-20;    // keeps 1 / phi'' finite where the loss is flat
// The line search ends where the derivative is within these shares of its start, before and past the minimum. Each
// trial lies within these shares of the bracket.
constexpr double kSlopeBeforeMinimum = 0.2;
constexpr double kSlopePastMinimum = 0.05;
constexpr double kLeastBracketShare = 0.2;
constexpr double kMostBracketShare = 0.9;
constexpr int kMostLineTrials = 40;
// The gap is worth computing, and the smoothed problem is solved, at decrements of these multiples of the goal, or at
// this share of the error that smoothing leaves anyway.
constexpr double kGoalsToCheck = 1e3;
constexpr double kGoalsWhenSolved = 1e-3;
constexpr double kShareOfSmoothingError = 0.1;
// The method gives up after this many solved problems in a row that do not cut the gap to this share.
constexpr int kMostIdleSteps = 12;
constexpr double kProgress = 0.9;

class SmoothedNewton {
 public:
  explicit SmoothedNewton(Subproblem& sub)
      : sub_(sub),
        size_(sub.problem.size()),
        proximal_(sub.problem),
        smoothing_(proximal_.is_rough() ? kFirstSmoothing : 0),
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
    smoothing_ /= kSmoothingDivisor;
    sub_.update_margins(sub_.point);
    linearise(0);
  }

 private:
  [[nodiscard]] double stiffness(std::size_t i) const {
    return std::max(smoothing_, sub_.problem.costs[i] * sub_.least_shift() * kLeastShiftsOfSmoothing);
  }

  // The smoothed loss's slopes and inverse curvatures, this far along the step.
  void linearise(double length) {
    for (std::size_t i = 0; i < size_; ++i) {
      const double cost = sub_.problem.costs[i];
      const double margin = sub_.point.margins[i] + length * change_[i];
      const Proximal::Solution at = proximal_.solve(margin, centre_[i] / cost, stiffness(i), kProximalTolerance);
      implied_[i] = cost * at.slope;
      shifts_[i] = (stiffness(i) + 1 / std::max(at.curvature, kLeastLossCurvature)) / cost;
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
      const bool is_near =
          here <= kSlopePastMinimum * decrement && (here >= -kSlopeBeforeMinimum * decrement || trial == 0);
      if (is_near || trial == kMostLineTrials) return length;
      (here < 0 ? low : high) = length;
      (here < 0 ? low_slope : high_slope) = here;
      const double share = low_slope / (low_slope - high_slope);
      length =
          low + (high - low) * (share > kLeastBracketShare ? std::min(share, kMostBracketShare) : kLeastBracketShare);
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
  for (int idle = 0; steps < max_steps && idle < kMostIdleSteps && !(best_gap <= goal);) {
    const double decrement = method.step();
    ++steps;
    if (decrement > std::max(kGoalsToCheck * goal, kShareOfSmoothingError * method.smoothing_error())) continue;
    DualPoint candidate = method.feasible_point();
    const double gap = sub.absolute_gap(candidate);
    idle = gap < kProgress * best_gap || decrement > kGoalsWhenSolved * goal ? 0 : idle + 1;
    if (!(gap >= best_gap) && std::isfinite(gap)) {
      best = std::move(candidate);
      best_gap = gap;
    }
    if (decrement <= std::max(kGoalsWhenSolved * goal, kShareOfSmoothingError * method.smoothing_error())) {
      method.recentre();
    }
  }
  sub.point = std::move(best);
  return steps;
}

}  // namespace svmrates
