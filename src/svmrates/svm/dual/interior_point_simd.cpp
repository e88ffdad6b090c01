// Mehrotra's predictor-corrector method for the hinge loss. With a = v / c, the central path is
//   u - 1 = z - s,   a z = mu,   (1 - a) s = mu,
// where s is the hinge loss and z the margin to spare. Eliminating dz and ds from a Newton step leaves
//   (Q + diag((z / a + s / (1 - a)) / c)) dv = 1 - u + t_z / a - t_s / (1 - a)
// for the targets t_z and t_s of the two products.
#include <cmath>

#include "svmrates/svm/dual/subproblem.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/dual/interior_point_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

constexpr double kShareOfLongestStep = 0.995;  // stays inside the bounds
// mu starts at this many times the mean gap of a unit of cost, which is far enough inside for long steps.
constexpr double kStartingGaps = 100;
constexpr double kLeastStartingMu = 1e-6;
constexpr double kGoalsPerFloor = 10;  // the path is followed to a tenth of the goal at most
// With the equations met to rounding, the method gives up after this many checks that miss the goal.
constexpr double kNoInfeasibility = 1e-12;
constexpr int kMostChecks = 12;

// Unlike std::max, this returns a value, which lets the loops below vectorise.
HWY_INLINE double greater(double a, double b) { return a > b ? a : b; }

class InteriorPoint {
 public:
  // Starts on the central path of the current margins.
  InteriorPoint(Subproblem& sub, double mu)
      : sub_(sub),
        size_(sub.problem.size()),
        storage_(6 * size_),
        c_(sub.problem.costs.data()),
        v_(sub.point.coefficients.data()),
        u_(sub.point.margins.data()) {
    for (std::size_t i = 0; i < size_; ++i) {
      const double excess = u_[i] - 1;
      const double far = std::abs(excess);
      const double near = mu + 2 * mu * mu / (std::sqrt(far * far + 4 * mu * mu) + far);
      z_[i] = near + greater(excess, 0);
      s_[i] = near + greater(-excess, 0);
      v_[i] = c_[i] * mu / z_[i];
      total_cost_ += c_[i];
    }
    sub.update_margins(sub.point);
    complementarity_ = 2 * mu * total_cost_;
  }

  // What the duality gap would be at most, were the linear equations met.
  [[nodiscard]] double complementarity() const { return complementarity_; }
  // The share of the starting residual of those equations that is left.
  [[nodiscard]] double infeasibility() const { return infeasibility_; }

  // Aims no lower than `floor`: past the gap asked for, the equations would only be worse conditioned.
  void step(double floor) {
    prepare_predictor();
    sub_.factorise({shifts_, size_});
    sub_.solve({shifts_, size_}, {predictor_, size_}, {du_, size_});
    const double mu = std::max(target_after_predictor(), floor) / (2 * total_cost_);
    prepare_corrector(mu);
    const double offset_step = sub_.solve({shifts_, size_}, {dv_, size_}, {du_, size_});
    const double length = std::min(1.0, kShareOfLongestStep * longest_step(mu));
    if (!std::isfinite(length * offset_step)) {
      complementarity_ = kNaN;
      return;
    }
    advance(length);
    sub_.point.offset += length * offset_step;
    infeasibility_ *= 1 - length;
  }

 private:
  void prepare_predictor() {
    const double least = sub_.least_shift();
#pragma omp simd
    for (std::size_t i = 0; i < size_; ++i) {
      const double room = c_[i] - v_[i];
      shifts_[i] = (z_[i] * room + s_[i] * v_[i]) / (v_[i] * room) + least;
      predictor_[i] = 1 - u_[i];
    }
  }

  // Mehrotra's rule: the target is  g (g' / g)^3,  where the predictor would take the complementarity from g to g'.
  double target_after_predictor() {
    double worst = 1;
    double second_order = 0;
#pragma omp simd reduction(max : worst) reduction(+ : second_order)
    for (std::size_t i = 0; i < size_; ++i) {
      const double room = c_[i] - v_[i];
      const double scaled = predictor_[i] / (v_[i] * room);
      const double dz = -1 - scaled * room;  // relative to z
      const double ds = -1 + scaled * v_[i];
      worst = greater(worst, greater(greater(1 + dz, -dz), greater(1 + ds, -ds)));
      second_order += predictor_[i] * (dz * z_[i] - ds * s_[i]);
    }
    reach_ = 1 / worst;
    const double left = greater(1 - reach_ + reach_ * reach_ * second_order / complementarity_, 0);
    return std::min(left * left * left, 1.0) * complementarity_;
  }

  // t_z / a and t_s / (1 - a): the target less the predictor's second-order term.
  struct Targets {
    double z, s, over_v, over_room;
  };
  [[nodiscard]] HWY_INLINE Targets targets(std::size_t i, double mu) const {
    const double room = c_[i] - v_[i];
    const double inverse = 1 / (v_[i] * room);
    const double over_v = inverse * room;
    const double over_room = inverse * v_[i];
    const double dv = predictor_[i];
    return {(mu * c_[i] + reach_ * dv * z_[i] * (1 + dv * over_v)) * over_v,
            (mu * c_[i] - reach_ * dv * s_[i] * (1 - dv * over_room)) * over_room, over_v, over_room};
  }

  void prepare_corrector(double mu) {
#pragma omp simd
    for (std::size_t i = 0; i < size_; ++i) dv_[i] = 1 - u_[i] + targets(i, mu).z - targets(i, mu).s;
  }

  // Also leaves dz and ds in the arrays of the predictor and the shifts, which are spent.
  double longest_step(double mu) {
    double worst = 0;
#pragma omp simd reduction(max : worst)
    for (std::size_t i = 0; i < size_; ++i) {
      const double fall = dv_[i] * targets(i, mu).over_v;
      const double rise = dv_[i] * targets(i, mu).over_room;
      const double dz = targets(i, mu).z - z_[i] * (1 + fall);
      const double ds = targets(i, mu).s - s_[i] * (1 - rise);
      worst = greater(worst, greater(greater(-fall, rise), greater(-dz * s_[i], -ds * z_[i]) / (z_[i] * s_[i])));
      predictor_[i] = dz;
      shifts_[i] = ds;
    }
    return 1 / worst;
  }

  void advance(double length) {
    double products = 0;
#pragma omp simd reduction(+ : products)
    for (std::size_t i = 0; i < size_; ++i) {
      v_[i] = -greater(-(v_[i] + length * dv_[i]), -c_[i] * (1 - 0x1p-52));
      u_[i] += length * du_[i];
      z_[i] += length * predictor_[i];
      s_[i] += length * shifts_[i];
      products += v_[i] * z_[i] + (c_[i] - v_[i]) * s_[i];
    }
    complementarity_ = products;
  }

  Subproblem& sub_;
  std::size_t size_;
  std::vector<double> storage_;
  const double* c_;
  double* v_;
  double* u_;
  double* z_ = storage_.data();
  double* s_ = z_ + size_;
  double* shifts_ = s_ + size_;
  double* predictor_ = shifts_ + size_;
  double* dv_ = predictor_ + size_;
  double* du_ = dv_ + size_;
  double total_cost_ = 0;
  double complementarity_ = 0;
  double infeasibility_ = 1;
  double reach_ = 1;  // of the predictor
};

std::int64_t follow_central_path(Subproblem& sub, double goal, std::int64_t max_steps) {
  double total_cost = 0;
  for (const double cost : sub.problem.costs) total_cost += cost;
  // With the huge costs of counts, a start near the end of the path is so far from meeting the equations that the
  // steps jam.
  constexpr double kHugeMeanCost = 5e3;
  const bool huge = total_cost * sub.problem.diagonal > kHugeMeanCost * static_cast<double>(sub.problem.size());
  InteriorPoint method(
      sub, std::clamp(kStartingGaps * sub.absolute_gap(sub.point) / total_cost, huge ? 1 : kLeastStartingMu, 1.0));
  std::int64_t steps = 0;
  for (int checks = 0; steps < max_steps && checks < kMostChecks && method.complementarity() > 0;) {
    method.step(goal / kGoalsPerFloor);
    ++steps;
    if (method.complementarity() > 2 * goal) continue;
    // The margins, updated step by step, have drifted.
    sub.update_margins(sub.point);
    if (sub.absolute_gap(sub.point) <= goal) break;
    if (method.infeasibility() < kNoInfeasibility) ++checks;
  }
  return steps;
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace svmrates {

HWY_EXPORT(follow_central_path);

std::int64_t run_interior_point(Subproblem& sub, double goal, std::int64_t max_steps) {
  return HWY_DYNAMIC_DISPATCH(follow_central_path)(sub, goal, max_steps);
}

}  // namespace svmrates
#endif
