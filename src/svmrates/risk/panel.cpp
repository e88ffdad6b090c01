#include "svmrates/risk/panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "svmrates/core/estimate.hpp"

namespace svmrates {
namespace {

// A quarter of the second difference. Of a smooth function it is twice the error of interpolating by two lines;
// of a jump at a random place, about twice the standard error that Simpson's rule makes on a unit interval.
double bend(double a, double b, double c) { return std::abs(a - 2 * b + c) / 4; }

Estimate simpson(double a, double b, double c) { return {(a + 4 * b + c) / 6, bend(a, b, c)}; }

// The part of [0, 1] on which the line from a to b is below `level`.
std::pair<double, double> part_below(double a, double b, double level) {
  if (a < level && b < level) return {0, 1};
  if (a >= level && b >= level) return {0, 0};
  const double root = (level - a) / (b - a);
  return a < level ? std::pair{0.0, root} : std::pair{root, 1.0};
}

double length_below(double a, double b, double level) {
  const auto [from, to] = part_below(a, b, level);
  return to - from;
}

// The stake, as a parabola, integrated up to the roots of the lead, as two lines. The sign is in doubt wherever
// those lines are within their own error of zero, so a dip across zero between nodes is looked into as well.
Estimate wrong_side_stake(const std::array<NodeCost, 3>& costs) {
  const auto& [a, b, c] = costs;
  const double doubt = bend(a.lead, b.lead, c.lead);
  if (std::min({a.lead, b.lead, c.lead}) > doubt) return {};
  const double curvature = (a.stake - 2 * b.stake + c.stake) / 2;
  Estimate total;
  for (const auto& [left, right] : {std::pair{a, b}, std::pair{b, c}}) {
    const double slope = right.stake - left.stake - curvature;
    const auto primitive = [&, start = left.stake](double t) {
      return t * (start + t * (slope / 2 + t * curvature / 3));
    };
    const auto [from, to] = part_below(left.lead, right.lead, 0);
    const double doubtful = length_below(left.lead, right.lead, doubt) - length_below(left.lead, right.lead, -doubt);
    total.value += (primitive(to) - primitive(from)) / 2;
    total.error += ((to - from) * bend(a.stake, b.stake, c.stake) + doubtful * std::max(left.stake, right.stake)) / 2;
  }
  total.value = std::max(total.value, 0.0);
  return total;
}

}  // namespace

RiskSums integrate_panel(const std::array<NodeCost, 3>& costs, double width) {
  const auto& [a, b, c] = costs;
  const std::array<Estimate, kRiskKinds> unit{wrong_side_stake(costs), simpson(a.surrogate, b.surrogate, c.surrogate),
                                              simpson(a.clipped, b.clipped, c.clipped)};
  RiskSums sums;
  for (int kind = 0; kind < kRiskKinds; ++kind) {
    sums.value[kind] = width * unit[kind].value;
    sums.square_error[kind] = width * unit[kind].error * width * unit[kind].error;
  }
  return sums;
}

}  // namespace svmrates
