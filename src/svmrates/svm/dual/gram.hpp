#pragma once

#include <memory>
#include <span>

#include "svmrates/core/decision_function.hpp"
#include "svmrates/svm/dual/problem.hpp"

namespace svmrates {

// Q on some of the rows, in a form that can be factorised: what the second-order methods need.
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

  // The most rows that a linear system may have, and about how long one Newton step on these takes.
  [[nodiscard]] virtual std::size_t largest_system() const = 0;
  [[nodiscard]] virtual double system_nanoseconds(std::size_t rows) const = 0;
  // `rows` ascend.
  [[nodiscard]] virtual std::unique_ptr<LinearSystem> system(std::span<const Row> rows) = 0;

  [[nodiscard]] virtual std::shared_ptr<const DecisionFunction> function(const DualPoint& point) = 0;
};

}  // namespace svmrates
