#include "svmrates/svm/dual/subproblem.hpp"

#include <cmath>

#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {
namespace {

template <class T>
std::vector<T> entries_at(const std::vector<T>& all, std::span<const Row> rows) {
  std::vector<T> some(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) some[i] = all[rows[i]];
  return some;
}

}  // namespace

Subproblem::Subproblem(const DualProblem& whole, const DualPoint& start, std::span<const Row> rows,
                       LinearSystem& system)
    : problem{whole.loss,
              whole.hinge,
              whole.offset,
              whole.diagonal,
              entries_at(whole.labels, rows),
              entries_at(whole.costs, rows)},
      point{entries_at(start.coefficients, rows), entries_at(start.margins, rows), start.offset},
      system_(&system),
      held_margins_(rows.size()) {
  if (rows.size() == whole.size()) return;
  system.multiply(point.coefficients, held_margins_);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    held_margins_[i] = point.margins[i] - problem.labels[i] * point.offset - held_margins_[i];
  }
  if (whole.offset) held_imbalance_ = imbalance(whole, start.coefficients) - imbalance(problem, point.coefficients);
}

void Subproblem::update_margins(DualPoint& at) {
  system_->multiply(at.coefficients, at.margins);
  for (std::size_t i = 0; i < problem.size(); ++i) at.margins[i] += held_margins_[i] + problem.labels[i] * at.offset;
}

double Subproblem::total_imbalance(const DualPoint& at) const {
  return problem.offset ? held_imbalance_ + imbalance(problem, at.coefficients) : 0;
}

double Subproblem::absolute_gap(const DualPoint& at) const {
  const double excess = std::abs(total_imbalance(at));
  double gap = excess * (1 + excess * problem.diagonal);
  for (std::size_t i = 0; i < problem.size(); ++i) {
    gap += point_gap(problem, problem.costs[i], at.coefficients[i], at.margins[i]);
  }
  return gap;
}

void Subproblem::factorise(std::span<const double> shifts) {
  system_->factorise(shifts);
  if (!problem.offset) return;
  label_step_.assign(problem.labels.begin(), problem.labels.end());
  label_change_.resize(problem.size());
  system_->solve(shifts, label_step_, label_change_);
  for (std::size_t i = 0; i < problem.size(); ++i) label_change_[i] -= problem.labels[i];
}

double Subproblem::solve(std::span<const double> shifts, std::span<double> step, std::span<double> change) {
  system_->solve(shifts, step, change);
  if (!problem.offset) return 0;
  double excess = total_imbalance(point);
  for (std::size_t i = 0; i < problem.size(); ++i) excess += problem.labels[i] * step[i];
  const double offset_step = excess / imbalance(problem, label_step_);
  add_multiple(-offset_step, label_step_, step.data());
  add_multiple(-offset_step, label_change_, change.data());
  return offset_step;
}

}  // namespace svmrates
