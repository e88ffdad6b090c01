#include "svmrates/svm/dual/working_set.hpp"

#include <cmath>

namespace svmrates {
namespace {

// A coefficient counts as on its bound if a coordinate step of this share of the full one would take it there.
constexpr double kTraceOfStep = 0.01;

// How far a row's margin is from making its coefficient move. Negative for one that should, by its share of the gap.
double distance_from_moving(const DualProblem& problem, const DualPoint& point, Row i) {
  const double cost = problem.costs[i];
  const double coefficient = point.coefficients[i];
  const double spare = point.margins[i] - 1;
  if (problem.hinge &&
      (spare > 0 ? coefficient : cost - coefficient) * problem.diagonal < kTraceOfStep * std::abs(spare)) {
    return std::abs(spare);
  }
  const double gap = point_gap(problem, cost, coefficient, point.margins[i]);
  return gap > 0 ? -gap : 0;
}

// The gap that a group of cost c adds by sharing one slope, if its margins lie evenly over [low, high], is about
//   c (phi'(high) - phi'(low)) (high - low) / 16.
double sharing_loss(const DualProblem& problem, const DualPoint& point, Group group) {
  double low = kInfinity;
  double high = -kInfinity;
  double cost = 0;
  for (Row i = group.begin; i < group.end; ++i) {
    low = std::min(low, point.margins[i]);
    high = std::max(high, point.margins[i]);
    cost += problem.costs[i];
  }
  // Widened, since a kink that the margins nearly reach may be crossed next time.
  const double spread = high - low;
  const double turn = problem.loss->derivative(high + spread) - problem.loss->derivative(low - spread);
  return cost * turn * spread / 16;
}

}  // namespace

std::vector<Group> working_set(const DualProblem& problem, const DualPoint& point, std::span<const Group> groups,
                               double band, std::size_t most) {
  if (band == kInfinity && groups.size() <= most) return {groups.begin(), groups.end()};
  std::vector<std::pair<double, Row>> ranked;
  for (Row g = 0; g < groups.size(); ++g) {
    double distance = kInfinity;
    for (Row i = groups[g].begin; i < groups[g].end && distance > 0; ++i) {
      distance = std::min(distance, distance_from_moving(problem, point, i));
    }
    if (distance < band) ranked.emplace_back(distance, g);
  }
  if (ranked.size() > most) {
    std::nth_element(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(most), ranked.end());
    ranked.resize(most);
    std::sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  }
  std::vector<Group> chosen(ranked.size());
  for (std::size_t k = 0; k < chosen.size(); ++k) chosen[k] = groups[ranked[k].second];
  return chosen;
}

// A group that loses L loses L / m^2 in m pieces. The least  sum m_g  with  sum L_g / m_g^2 = goal  has
//   m_g = L_g^(1/3) sqrt(sum L^(1/3) / goal).
bool split_groups(const DualProblem& problem, const DualPoint& point, double goal, std::vector<Group>& groups) {
  std::vector<double> shares(groups.size());
  double total = 0;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const double loss = groups[g].size() > 1 ? sharing_loss(problem, point, groups[g]) : 0;
    shares[g] = loss > 0 ? std::cbrt(loss) : 0;
    total += shares[g];
  }
  const double pieces_per_share = std::sqrt(total / goal);
  std::vector<Group> finer;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const double pieces = std::ceil(shares[g] * pieces_per_share);
    append_pieces(groups[g], pieces > 1 ? static_cast<std::size_t>(std::min(pieces, 1e9)) : 1, finer);
  }
  groups.swap(finer);
  return groups.size() > finer.size();
}

void append_pieces(Group group, std::size_t pieces, std::vector<Group>& groups) {
  const std::size_t size = group.size();
  pieces = std::min(pieces, size);
  Row begin = group.begin;
  for (std::size_t k = 1; k <= pieces; ++k) {
    const Row end = k == pieces ? group.end : group.begin + static_cast<Row>(size * k / pieces);
    groups.push_back({begin, end});
    begin = end;
  }
}

}  // namespace svmrates
