#include "svmrates/svm/dual/proximal.hpp"

#include <cmath>

namespace svmrates {
namespace {

constexpr double kJustBelowOne = 1 - 0x1p-50;
constexpr int kRootSteps = 200;
constexpr double kFarWrongMargin = -1e3;  // where a loss whose slope is bounded by 1 still keeps to that
constexpr double kLeastKink = 1e-12;      // a smaller slope just left of 1 is that of a smooth loss
constexpr double kMarginRounding = 1e-15;

}  // namespace

Proximal::Proximal(const DualProblem& problem)
    : loss_(problem.loss),
      hinge_(problem.hinge),
      flat_past_one_(loss_->value(2) == 0),
      kink_(-loss_->derivative(kJustBelowOne)),
      lowest_(std::isfinite(loss_->dual(-1)) ? -kInfinity : 0),
      highest_(loss_->derivative(kFarWrongMargin) < -1 ? kInfinity : 1) {}

bool Proximal::is_rough() const { return flat_past_one_ && kink_ > kLeastKink; }

// The root v of  v - u - q (-phi'(v) - a0),  which rises with slope 1 + q phi''(v) >= 1, by bracketed Newton steps.
Proximal::Solution Proximal::solve(double margin, double start, double stiffness, double tolerance) const {
  double low = -kInfinity;
  double high = kInfinity;
  double at = margin;
  if (flat_past_one_) {
    const double on_kink = start + (1 - margin) / stiffness;
    if (on_kink <= 0) return {0, 0};
    if (on_kink <= kink_) return {on_kink, kInfinity};
    low = margin - stiffness * start;
    high = kJustBelowOne;
    if (at >= high) at = (low + high) / 2;
  }
  double last_step = kInfinity;
  for (int count = 0;; ++count) {
    const auto [derivative, curvature] = loss_->derivatives(at);
    const double slope = -derivative;
    const double residual = at - margin - stiffness * (slope - start);
    const double step = -residual / (1 + stiffness * curvature);
    const double scale = flat_past_one_ ? std::min(1 - at, 1.0) : 1;
    if (std::abs(step) <= tolerance * scale + kMarginRounding * std::abs(at) || count == kRootSteps) {
      return {project(1, slope - curvature * step), curvature};
    }
    low = residual < 0 ? at : std::max(low, at - residual);
    high = residual < 0 ? std::min(high, at - residual) : at;
    const bool newton = at + step >= low && at + step <= high && std::abs(step) < last_step / 2;
    const double next = newton ? at + step : (low + high) / 2;
    last_step = std::abs(next - at);
    at = next;
  }
}

}  // namespace svmrates
