#include "svmrates/svm/dual/solve.hpp"

#include <cmath>
#include <numeric>

#include "svmrates/svm/dual/proximal.hpp"
#include "svmrates/svm/dual/subproblem.hpp"

namespace svmrates {
namespace {

constexpr std::int64_t kDefaultPasses = 100'000;
constexpr std::int64_t kStepsPerRound = 400;
constexpr int kRounds = 40;

// How far a row's margin is from making its coefficient move. Negative for one that should, by its share of the gap.
double distance_from_moving(const DualProblem& problem, const DualPoint& point, std::size_t i) {
  const double cost = problem.costs[i];
  const double coefficient = point.coefficients[i];
  const double spare = point.margins[i] - 1;
  if (problem.hinge && (spare > 0 ? coefficient : cost - coefficient) * problem.diagonal < 0.01 * std::abs(spare)) {
    return std::abs(spare);
  }
  return -std::max(point_gap(problem, cost, coefficient, point.margins[i]), 0.0);
}

// The rows within `band` of moving, or the `most` nearest of them.
std::vector<Row> working_set(const DualProblem& problem, const DualPoint& point, double band, std::size_t most) {
  std::vector<Row> rows;
  for (Row i = 0; i < problem.size(); ++i) {
    if (!(distance_from_moving(problem, point, i) >= band) || band == kInfinity) rows.push_back(i);
  }
  if (rows.size() <= most) return rows;
  std::vector<std::pair<double, Row>> ranked(rows.size());
  for (std::size_t k = 0; k < rows.size(); ++k) ranked[k] = {distance_from_moving(problem, point, rows[k]), rows[k]};
  std::nth_element(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(most), ranked.end());
  rows.resize(most);
  for (std::size_t k = 0; k < most; ++k) rows[k] = ranked[k].second;
  std::sort(rows.begin(), rows.end());
  return rows;
}

std::int64_t solve_rows(Gram& gram, const DualProblem& problem, DualPoint& point, std::span<const Row> rows,
                        double goal, std::int64_t max_steps) {
  const std::unique_ptr<LinearSystem> system = gram.system(rows);
  Subproblem sub(problem, point, rows, *system);
  const std::int64_t steps = (problem.hinge ? run_interior_point : run_newton)(sub, goal, max_steps);
  if (!std::isfinite(sub.absolute_gap(sub.point))) return steps;
  for (std::size_t k = 0; k < rows.size(); ++k) point.coefficients[rows[k]] = sub.point.coefficients[k];
  point.offset = sub.point.offset;
  gram.update_margins(point);
  return steps;
}

}  // namespace

Outcome solve_dual(Gram& gram, const DualProblem& problem, DualPoint& point, Methods methods, double gap,
                   std::int64_t max_iterations) {
  const std::int64_t limit = max_iterations > 0 ? max_iterations : kDefaultPasses;
  const std::size_t most = std::min(problem.size(), gram.largest_system());
  Outcome outcome{.certificate = certify(problem, point)};
  const auto is_done = [&] { return outcome.certificate.gap() <= gap || outcome.iterations >= limit; };

  double band = methods.descent && !problem.offset ? 0.3 : kInfinity;
  int whole_rounds = 0;
  for (int round = 0; round < kRounds && whole_rounds < 3 && !is_done(); ++round) {
    if (methods.descent && (round == 0 || most < problem.size())) {
      const double budget = methods.second_order ? 10 * gram.system_nanoseconds(most) : kInfinity;
      outcome.iterations += gram.descend(problem, point, {gap, budget, limit - outcome.iterations});
      outcome.descended = true;
      outcome.certificate = certify(problem, point);
    }
    if (is_done() || !methods.second_order) break;

    const std::vector<Row> rows = working_set(problem, point, band, most);
    // Far from the optimum the primal overstates it; the dual may say nothing at all.
    const Certificate& known = outcome.certificate;
    const double scale = std::max(known.primal - known.absolute_gap, 1e-3 * known.primal / (1 + known.gap()));
    if (!rows.empty())
      outcome.iterations += solve_rows(gram, problem, point, rows, 0.7 * gap * scale,
                                       std::min(kStepsPerRound, limit - outcome.iterations));
    outcome.second_order = true;
    outcome.certificate = certify(problem, point);
    whole_rounds += rows.size() == problem.size() ? 1 : 0;
    band = round == 0 ? 3 * band : kInfinity;
  }
  if (outcome.certificate.gap() <= gap) return outcome;
  const bool stalled = whole_rounds == 3 || !std::isfinite(outcome.certificate.gap());
  outcome.stop_reason = stalled ? StopReason::numerical_failure : StopReason::iteration_limit;
  return outcome;
}

}  // namespace svmrates
