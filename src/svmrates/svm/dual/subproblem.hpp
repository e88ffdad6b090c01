#pragma once

#include "svmrates/svm/dual/gram.hpp"

namespace svmrates {

// The dual with one row for each of some groups.
class Subproblem {
 public:
  // Starts from the groups' total coefficients and mean margins. `groups` must outlive this.
  Subproblem(const DualProblem& whole, const DualPoint& start, std::span<const Group> groups,
             std::unique_ptr<LinearSystem> system);

  DualProblem problem;
  DualPoint point;

  // Holds the rows outside the groups as they are in `at`, which must agree with `point` on the groups.
  void hold_others(const DualProblem& whole, const DualPoint& at);
  // Shares each group's coefficient among its rows.
  void write_to(const DualProblem& whole, DualPoint& at) const;

  // Sets the margins from the coefficients and the offset.
  void update_margins(DualPoint& at);
  // sum y v, the held rows included.
  [[nodiscard]] double total_imbalance(const DualPoint& at) const;
  // These rows' share of the duality gap.
  [[nodiscard]] double absolute_gap(const DualPoint& at) const;

  // The least shift that leaves a factorisation accurate enough to take a step with.
  [[nodiscard]] double least_shift() const { return 1e-13 * problem.diagonal; }
  void factorise(std::span<const double> shifts);
  // Solves  (Q + diag(shifts)) dv + y db = r  with  sum y (v + dv) = 0,  or with db = 0 if there is no offset.
  // Replaces r in `step` by dv, puts the margins' change Q dv + y db in `change`, and returns db.
  double solve(std::span<const double> shifts, std::span<double> step, std::span<double> change);

 private:
  std::span<const Group> groups_;
  std::unique_ptr<LinearSystem> system_;
  std::vector<double> held_margins_;
  double held_imbalance_ = 0;
  std::vector<double> label_step_;  // the solution for r = y
  std::vector<double> label_change_;
};

// Each moves `point` until absolute_gap() is at most `goal`, or it can do no better, and returns its Newton steps.
std::int64_t run_interior_point(Subproblem& sub, double goal, std::int64_t max_steps);  // hinge
std::int64_t run_newton(Subproblem& sub, double goal, std::int64_t max_steps);          // the other losses

}  // namespace svmrates
