#pragma once

#include "svmrates/core/loss.hpp"
#include "svmrates/svm/primal/monomials.hpp"

namespace svmrates::primal {

// One point's term c phi(u), made smooth. A loss that is 0 from u = 1 on is replaced by
//   min over s of  c phi(1 - s) - mu log s - mu log z,     z = s + u - 1,
// where s is the shortfall of the margin and z the margin to spare. Any other loss is taken as it is.
class BarrierLoss {
 public:
  struct Slope {
    Real coefficient;  // v, which is minus the derivative in u
    Real curvature;
  };

  explicit BarrierLoss(const Loss& loss) : loss_(&loss), has_barrier_(loss.value(1) == 0 && loss.value(2) == 0) {}

  [[nodiscard]] bool has_barrier() const { return has_barrier_; }
  // `excess` is u - 1, which keeps its digits near the kink.
  [[nodiscard]] Slope at(Real excess, Real cost, Real mu) const;

 private:
  struct Rise {
    double slope;
    double curvature;
  };

  [[nodiscard]] Rise rise_at(double shortfall) const;
  [[nodiscard]] double lesser_slack(double excess, double barrier) const;

  const Loss* loss_;
  bool has_barrier_;
};

}  // namespace svmrates::primal
