#include "svmrates/counts/solver_advice.hpp"

#include <algorithm>
#include <cmath>

namespace svmrates {

// A row's cost is weight / (2 lambda), and at f = 0 its coefficient is that times -phi'(0).
SolverAdvice advise_solver(const Sample& rows, const Loss& loss, double lambda) {
  constexpr double kLargeNetCost = 10;
  constexpr double kShareOfLargeCosts = 0.02;
  SolverAdvice advice{.start = std::vector<double>(rows.size())};
  const double slope = -loss.derivative(0);
  double large = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double net = rows.weight(i);
    if (i + 1 < rows.size() && rows.y[i] < rows.y[i + 1] && std::ranges::equal(rows.x[i], rows.x[i + 1])) {
      advice.start[i] = advice.start[i + 1] = slope * std::min(net, rows.weight(i + 1)) / (2 * lambda);
      net = std::abs(net - rows.weight(++i));
    }
    if (net / (2 * lambda) > kLargeNetCost) ++large;
  }
  advice.descend = loss.is_hinge() && large <= 1 + kShareOfLargeCosts * static_cast<double>(rows.size());
  return advice;
}

}  // namespace svmrates
