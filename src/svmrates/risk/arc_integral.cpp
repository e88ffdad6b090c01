#include "svmrates/risk/arc_integral.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "svmrates/risk/panel.hpp"

namespace svmrates {
namespace {

constexpr double kBlindPanels = 4096;  // to start with, for a function that states no length scale
constexpr double kMaxFirstPanels = 1 << 17;
constexpr std::size_t kMaxPanels = 1 << 20;
constexpr double kNarrowestPanel = 1e-15;
constexpr std::size_t kFewSplits = 8;
constexpr std::size_t kPartsOfFewSplits = 8;

// Four nodes to the length scale, so that no swing of f fits between two of them. The counts that do not come from a
// length scale are shared out by length or, where that gives an arc more, by mass.
std::size_t first_panel_count(const Partition& partition, std::size_t arc, double total_length,
                              std::optional<double> length_scale) {
  const ArcDetail detail = partition.arc_details.empty() ? ArcDetail{} : partition.arc_details[arc];
  const double span = detail.largest_density * total_length > 1 ? 1 / detail.largest_density : total_length;
  const double wanted = length_scale ? *length_scale / 2 : span / kBlindPanels;
  const double step = std::max(std::min(wanted, partition.detail), span / kMaxFirstPanels);
  const double length = partition.arc_lengths[arc];
  return std::max(length > step ? static_cast<std::size_t>(std::ceil(length / step)) : 1, detail.panels);
}

}  // namespace

ArcIntegral::ArcIntegral(const Partition& partition, Integrand& integrand, std::optional<double> length_scale)
    : partition_(partition), integrand_(integrand) {
  const std::vector<double>& lengths = partition.arc_lengths;
  std::vector<ArcPosition> positions;
  positions.reserve(3 * lengths.size());
  for (std::size_t arc = 0; arc < lengths.size(); ++arc) {
    for (const double t : {0.0, 0.5, 1.0}) positions.push_back({arc, t});
  }
  const std::vector<NodeCost> costs = costs_at(positions);

  const double total = std::accumulate(lengths.begin(), lengths.end(), 0.0);
  std::vector<Split> splits;
  panels_.reserve(4 * lengths.size());
  for (std::size_t arc = 0; arc < lengths.size(); ++arc) {
    const std::array<NodeCost, 3> own{costs[3 * arc], costs[3 * arc + 1], costs[3 * arc + 2]};
    panels_.push_back({arc, 0, 1, own, integrate_panel(own, 1, integrand_.jumps())});
    const std::size_t parts = first_panel_count(partition, arc, total, length_scale);
    if (parts > 1) splits.push_back({arc, parts});
  }
  split(splits);
}

RiskSums ArcIntegral::sums() const {
  RiskSums total;
  for (const Panel& panel : panels_) total += panel.sums;
  return total;
}

bool ArcIntegral::refine(const ByRisk<double>& allowed, std::size_t budget) {
  const RiskSums total = sums();
  ByRisk<double> threshold{};
  for (const Risk risk : kRisks) {
    const bool met = total.square_error[risk] <= allowed[risk];
    threshold[risk] = met ? kInfinity : allowed[risk] / static_cast<double>(panels_.size());
  }
  std::vector<Split> splits;
  for (std::size_t i = 0; i < panels_.size(); ++i) {
    const ByRisk<double>& errors = panels_[i].sums.square_error;
    const bool coarse = !std::ranges::equal(errors, threshold, std::less_equal{});
    if (coarse && panels_[i].width > kNarrowestPanel) splits.push_back({i, 2});
  }
  // A few panels, as at the roots of f, are split into more parts at once, which saves calls of f.
  const std::size_t parts = splits.size() <= kFewSplits ? kPartsOfFewSplits : 2;
  for (Split& each : splits) each.parts = parts;
  if (splits.empty() || 2 * parts * splits.size() > budget || panels_.size() > kMaxPanels) return false;
  split(splits);
  return true;
}

std::vector<NodeCost> ArcIntegral::costs_at(std::span<const ArcPosition> positions) {
  std::vector<NodeCost> costs;
  for (std::size_t done = 0; done < positions.size(); done += integrand_.batch_size()) {
    const auto batch = positions.subspan(done, std::min(integrand_.batch_size(), positions.size() - done));
    Nodes nodes = integrand_.empty_nodes();
    nodes.reserve(batch.size());
    partition_.trace(batch, nodes);
    const std::vector<NodeCost> more = integrand_(nodes);
    costs.insert(costs.end(), more.begin(), more.end());
  }
  return costs;
}

// A panel in p parts has the nodes 0 to 2p, of which 0, p and 2p are known.
void ArcIntegral::split(const std::vector<Split>& splits) {
  std::vector<ArcPosition> positions;
  for (const auto& [index, parts] : splits) {
    const Panel& panel = panels_[index];
    const double spacing = panel.width / static_cast<double>(2 * parts);
    for (std::size_t j = 1; j < 2 * parts; ++j) {
      if (j != parts) positions.push_back({panel.arc, panel.start + spacing * static_cast<double>(j)});
    }
  }
  const std::vector<NodeCost> costs = costs_at(positions);
  auto next = costs.begin();
  for (const Split& each : splits) {
    const Panel whole = panels_[each.panel];
    const auto cost = [&](std::size_t j) { return j % each.parts == 0 ? whole.costs[j / each.parts] : *next++; };
    Panel part = whole;
    part.width = whole.width / static_cast<double>(each.parts);
    part.costs[2] = cost(0);
    for (std::size_t k = 0; k < each.parts; ++k) {
      part.start = whole.start + part.width * static_cast<double>(k);
      part.costs = {part.costs[2], cost(2 * k + 1), cost(2 * k + 2)};
      part.sums = integrate_panel(part.costs, part.width, integrand_.jumps());
      if (k == 0) {
        panels_[each.panel] = part;
      } else {
        panels_.push_back(part);
      }
    }
  }
}

}  // namespace svmrates
