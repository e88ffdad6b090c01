#include "svmrates/learners/lattice_search.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "svmrates/core/range.hpp"

namespace svmrates {
namespace {

constexpr int kScanStride = 4;
constexpr int kLargestCost = 12;   // C from 2^-12 to 2^12
constexpr int kWidthsBeyond = 24;  // nodes past each end of the scan

}  // namespace

// In d >= 2, doubling gamma would shrink the kernel's volume by 2 or more, which is too coarse a step.
LatticeSearch::LatticeSearch(const SearchSpace& space, double least_gain)
    : space_(space), least_gain_(least_gain), gamma_step_(space.dimension == 1 ? 2 : std::numbers::sqrt2) {
  if (!space.fixed_gamma) {
    scan_width_ = static_cast<int>(std::ceil(std::log(space.gamma_to / space.gamma_from) / std::log(gamma_step_)));
  }
  const std::vector<int> costs = space.fixed_lambda ? std::vector{0} : std::vector{-3, 0, 3};
  for (int width = 0; width < scan_width_ + kScanStride; width += kScanStride) {
    for (const int cost : costs) wanted_.push_back({width, cost});
  }
}

Hyperparameters LatticeSearch::at(Node node) const {
  return {.lambda = space_.fixed_lambda.value_or(std::ldexp(0.5 / static_cast<double>(space_.n), -node.cost)),
          .gamma = space_.fixed_gamma.value_or(space_.gamma_from * std::pow(gamma_step_, node.width))};
}

bool LatticeSearch::inside(Node node) const {
  return std::abs(node.cost) <= kLargestCost && node.width >= -kWidthsBeyond &&
         node.width <= scan_width_ + kWidthsBeyond;
}

std::vector<Hyperparameters> LatticeSearch::wanted() const {
  std::vector<Hyperparameters> candidates;
  candidates.reserve(wanted_.size());
  for (const Node node : wanted_) candidates.push_back(at(node));
  return candidates;
}

// The best node and those around it; the diagonals only at the finest stride.
std::vector<LatticeSearch::Node> LatticeSearch::neighbourhood() const {
  std::vector<Node> nodes;
  for (const int across : {-1, 0, 1}) {
    for (const int up : {-1, 0, 1}) {
      if ((across != 0 && space_.fixed_gamma) || (up != 0 && space_.fixed_lambda)) continue;
      if (stride_ == 1 || across == 0 || up == 0) {
        nodes.push_back({best_.width + across * stride_, best_.cost + up * stride_});
      }
    }
  }
  return nodes;
}

void LatticeSearch::tell(std::span<const double> scores) {
  for (std::size_t i = 0; i < wanted_.size(); ++i) scores_[wanted_[i]] = std::isnan(scores[i]) ? kInfinity : scores[i];
  if (scanning_) {
    best_ = std::ranges::min_element(scores_, {}, [](const auto& entry) { return entry.second; })->first;
    scores_.clear();
    scanning_ = false;
  }
  advance();
}

void LatticeSearch::advance() {
  while (true) {
    std::vector<Node> nodes = neighbourhood();
    std::erase_if(nodes, [&](Node node) { return !inside(node); });
    wanted_ = nodes;
    std::erase_if(wanted_, [&](Node node) { return scores_.contains(node); });
    if (!wanted_.empty()) return;
    const Node lowest = std::ranges::min(nodes, {}, [&](Node node) { return scores_.at(node); });
    if (scores_.at(lowest) < (1 - least_gain_) * best_score()) {
      best_ = lowest;
    } else if (stride_ > 1) {
      stride_ /= 2;
    } else {
      return;
    }
  }
}

bool LatticeSearch::interior() const {
  return std::ranges::all_of(neighbourhood(), [&](Node node) { return inside(node); });
}

}  // namespace svmrates
