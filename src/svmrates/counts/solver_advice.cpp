#include "svmrates/counts/solver_advice.hpp"

#include <algorithm>
#include <cmath>

namespace svmrates {
namespace {

// The grid's kernel errs by about exp(-1.05 taps), and so does f. That may be ten times the gap, which is a bound.
int taps_for_gap(double gap) {
  constexpr int kMostTaps = 24;
  return std::clamp(2 * static_cast<int>(std::ceil(-std::log(10 * gap) / 2.1)), 0, kMostTaps);
}

bool starts_pair(const Sample& rows, std::size_t i) {
  return i + 1 < rows.size() && rows.y[i] < rows.y[i + 1] && std::ranges::equal(rows.x[i], rows.x[i + 1]);
}

}  // namespace

// A row's cost is weight / (2 lambda), and at f = 0 its coefficient is that times -phi'(0).
SolverAdvice advise_solver(const Sample& rows, const Loss& loss, double lambda, double gap) {
  constexpr double kLargeNetCost = 10;
  constexpr double kShareOfLargeCosts = 0.001;
  SolverAdvice advice{.start = std::vector<double>(rows.size()), .least_taps = taps_for_gap(gap)};
  const double slope = -loss.derivative(0);
  double large = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double net = rows.weight(i);
    if (starts_pair(rows, i)) {
      advice.start[i] = advice.start[i + 1] = slope * std::min(net, rows.weight(i + 1)) / (2 * lambda);
      net = std::abs(net - rows.weight(++i));
    }
    if (net / (2 * lambda) > kLargeNetCost) ++large;
  }
  const bool small_costs = large <= 1 + kShareOfLargeCosts * static_cast<double>(rows.size());
  advice.descend = loss.is_hinge() && small_costs && rows.dimension() == 1;
  return advice;
}

}  // namespace svmrates
