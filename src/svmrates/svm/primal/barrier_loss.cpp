#include "svmrates/svm/primal/barrier_loss.hpp"

#include <algorithm>
#include <cmath>

namespace svmrates::primal {
namespace {

// Nearer to the kink, 1 - s has too few digits of s, so the loss is continued as a line.
constexpr double kLeastShortfall = 1e-12;
// Newton's method converges quadratically: after a step this small, the error is below rounding.
constexpr double kLastLogStep = 1e-8;
constexpr int kMostSlackSteps = 100;

// The root m of  1 / m + 1 / (m + |excess|) = 1 / barrier:  min(s, z) for the hinge, with barrier = mu / c.
template <class Number>
Number hinge_slack(Number excess, Number barrier) {
  return barrier + 2 * barrier * barrier / (std::sqrt(excess * excess + 4 * barrier * barrier) + std::abs(excess));
}

}  // namespace

// The derivatives of phi(1 - s) in s. The slope is corrected, to first order, for the rounding of 1 - s.
BarrierLoss::Rise BarrierLoss::rise_at(double shortfall) const {
  const double margin = 1 - std::max(shortfall, kLeastShortfall);
  const auto [derivative, curvature] = loss_->derivatives(margin);
  if (shortfall < kLeastShortfall) return {-derivative, 0};
  return {-derivative + curvature * (shortfall - (1 - margin)), curvature};
}

// min(s, z) at the root of  log slope(s) = log(barrier / s + barrier / z),  which is nearly linear in log min(s, z).
double BarrierLoss::lesser_slack(double excess, double barrier) const {
  const double violation = std::max(-excess, 0.0);
  double slack = std::min(hinge_slack(excess, barrier / rise_at(violation + 1).slope), 1.0);
  for (int count = 0; count < kMostSlackSteps && slack > 0; ++count) {
    const Rise rise = rise_at(violation + slack);
    const double ratio = slack / (slack + std::abs(excess));
    const double mismatch = std::log(barrier * (1 + ratio) / (slack * rise.slope));
    const double rate = (1 + ratio * ratio) / (1 + ratio) + (rise.slope > 0 ? slack * rise.curvature / rise.slope : 0);
    const double step = mismatch / rate;
    slack = std::min(slack * std::exp(step), 2 * slack + 1);  // a steep loss overflows after a long step up
    if (!(std::abs(step) > kLastLogStep)) break;
  }
  return slack;
}

// v = mu / z = c slope(s) - mu / s,  and  1 / curvature = z^2 / mu + 1 / (c phi''(1 - s) + mu / s^2).
BarrierLoss::Slope BarrierLoss::at(Real excess, Real cost, Real mu) const {
  if (!has_barrier_) {
    const auto [derivative, curvature] = loss_->derivatives(static_cast<double>(1 + excess));
    return {-cost * derivative, cost * curvature};
  }
  const bool is_hinge = loss_->is_hinge();
  const Real slack = is_hinge ? hinge_slack(excess, mu / cost)
                              : lesser_slack(static_cast<double>(excess), static_cast<double>(mu / cost));
  const Real shortfall = slack + std::max<Real>(-excess, 0);
  const Real spare = slack + std::max<Real>(excess, 0);
  const Rise rise = is_hinge ? Rise{1, 0} : rise_at(static_cast<double>(shortfall));
  return {excess < 0 ? cost * rise.slope - mu / shortfall : mu / spare,
          1 / (spare * spare / mu + 1 / (cost * rise.curvature + mu / (shortfall * shortfall)))};
}

}  // namespace svmrates::primal
