#pragma once

#include <memory>
#include <span>

#include "svmrates/core/decision_function.hpp"
#include "svmrates/svm/dual/problem.hpp"

namespace svmrates {

// Consecutive rows of one label that are so alike that the second-order methods may give them one slope v / c, and
// treat them as one row with their mean features. That narrows the dual, so the certificate still holds.
struct Group {
  Row begin;
  Row end;

  [[nodiscard]] Row size() const { return end - begin; }
};

[[nodiscard]] inline std::vector<Group> single_rows(std::size_t count) {
  std::vector<Group> groups(count);
  for (Row i = 0; i < count; ++i) groups[i] = {i, i + 1};
  return groups;
}

[[nodiscard]] inline std::vector<Row> first_rows(std::span<const Group> groups) {
  std::vector<Row> rows(groups.size());
  for (std::size_t g = 0; g < rows.size(); ++g) rows[g] = groups[g].begin;
  return rows;
}

// Q on some groups, in a form that can be factorised: what the second-order methods need.
class LinearSystem {
 public:
  virtual ~LinearSystem() = default;

  virtual void multiply(std::span<const double> x, std::span<double> product) = 0;
  // Prepares to solve with Q + diag(shifts).
  virtual void factorise(std::span<const double> shifts) = 0;
  // Replaces the right-hand side `x` by the solution, and gives Qx too. `shifts` are those last factorised.
  virtual void solve(std::span<const double> shifts, std::span<double> x, std::span<double> product) = 0;
};

// When coordinate descent is to stop.
struct DescentLimits {
  double gap = 0;
  double nanoseconds = kInfinity;  // by a count of operations, never by a clock
  std::int64_t passes = 0;
};

// The matrix Q of one sample and kernel, with the rows in an order of its own choosing.
class Gram {
 public:
  virtual ~Gram() = default;

  // The sample's index of each row.
  [[nodiscard]] virtual const std::vector<Row>& order() const = 0;
  [[nodiscard]] virtual double largest_diagonal() const = 0;

  // Sets the margins from the coefficients and the offset.
  virtual void update_margins(DualPoint& point) = 0;
  // Coordinate descent from a point with current margins, which it leaves current. Returns the passes made.
  virtual std::int64_t descend(const DualProblem& problem, DualPoint& point, const DescentLimits& limits) = 0;
  // The nanoseconds to give it before turning to a second-order method.
  [[nodiscard]] virtual double descent_budget(const DualProblem& problem, double gap) const = 0;

  // All rows, in the coarsest groups worth trying.
  [[nodiscard]] virtual std::vector<Group> groups() const { return single_rows(order().size()); }
  // The most groups that a linear system may have.
  [[nodiscard]] virtual std::size_t largest_system() const = 0;
  // `groups` ascend, and the rows of each are weighted by their costs.
  [[nodiscard]] virtual std::unique_ptr<LinearSystem> system(std::span<const Group> groups,
                                                             std::span<const double> costs) = 0;

  [[nodiscard]] virtual std::shared_ptr<const DecisionFunction> function(const DualPoint& point) = 0;
};

}  // namespace svmrates
