#include "svmrates/counts/counted_law.hpp"

#include <cmath>
#include <utility>

#include "svmrates/core/error.hpp"
#include "svmrates/distributions/tilings/family_tilings.hpp"

namespace svmrates {
namespace {

constexpr double kTabulatedTiles = 0x1p16;
constexpr std::size_t kWeighedAtOnce = 4096;
constexpr std::array<std::uint64_t, kTileAxes> kFewPoints{4, 9, 27};

std::shared_ptr<const Tiling> tiling_of(const Distribution& distribution) {
  const auto* cells = dynamic_cast<const CellLaw*>(&distribution);
  return cells != nullptr ? make_cell_tiling(cells->layout()) : nullptr;
}

// Quadrature over a large tile would be far less accurate than 2^50 points are. So the tree is cut into small tiles
// once, those are weighed, and each larger tile gets the sum of its parts.
void tabulate_masses(const Tiling& tiling, int dimension, std::vector<Tile>& table) {
  const auto volume = [dimension](const Tile& tile) {
    double product = 1;
    for (int axis = 0; axis < dimension; ++axis) product *= tile.sides[axis];
    return product;
  };
  double whole = 0;
  for (const Tile& root : table) whole += volume(root);
  std::vector<Tile> leaves;
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (volume(table[i]) <= whole / kTabulatedTiles) {
      leaves.push_back(table[i]);
      continue;
    }
    const std::array<Tile, 2> parts = tiling.cut(table[i]);
    table[i].slot = static_cast<int>(table.size());
    table.insert(table.end(), parts.begin(), parts.end());
  }
  for (std::size_t first = 0; first < leaves.size(); first += kWeighedAtOnce) {
    tiling.weigh(std::span(leaves).subspan(first, std::min(kWeighedAtOnce, leaves.size() - first)));
  }
  for (auto tile = table.rbegin(); tile != table.rend(); ++tile) {
    if (tile->slot < 0) {
      tile->mass = leaves.back().mass;
      leaves.pop_back();
    } else {
      for (const int label : {0, 1})
        tile->mass[label] = table[tile->slot].mass[label] + table[tile->slot + 1].mass[label];
    }
  }
}

}  // namespace

std::optional<std::string> why_no_counts(const Distribution& distribution) {
  if (distribution.intrinsic_dimension() > kTileAxes) {
    return fmt::format("its dimension is {}, and counts need at most {}", distribution.intrinsic_dimension(),
                       kTileAxes);
  }
  if (!tiling_of(distribution)) return "it cannot give the mass of each label in a box";
  return std::nullopt;
}

CountedLaw::CountedLaw(std::shared_ptr<const Distribution> distribution) {
  Shared shared{.tiling = tiling_of(*distribution)};
  if (!shared.tiling) {
    throw InputError("the distribution cannot be drawn as counts: {}", why_no_counts(*distribution).value_or(""));
  }
  const int dimension = distribution->intrinsic_dimension();
  shared.table = shared.tiling->roots();
  shared.roots = shared.table.size();
  if (!shared.tiling->has_exact_masses()) tabulate_masses(*shared.tiling, dimension, shared.table);
  for (std::size_t i = 0; i < shared.roots; ++i) shared.total_mass += shared.table[i].total_mass();
  if (!Range::positive().contains(shared.total_mass)) {
    throw InputError("the distribution cannot be drawn as counts: its boxes have a mass of {}", shared.total_mass);
  }
  const Box bounds = distribution->bounds();
  shared.least_length = 0x1p-42 * std::max(std::abs(bounds.low[0]), std::abs(bounds.high[0]));
  shared.few_points = kFewPoints.at(dimension - 1);
  shared.distribution = std::move(distribution);
  shared_ = std::make_shared<const Shared>(std::move(shared));
}

std::vector<Tile> CountedLaw::cut(std::span<const Tile> tiles) const {
  std::vector<Tile> parts;
  parts.reserve(2 * tiles.size());
  for (const Tile& tile : tiles) {
    if (tile.slot >= 0) continue;
    const std::array<Tile, 2> two = tiling().cut(tile);
    parts.insert(parts.end(), two.begin(), two.end());
  }
  if (tiling().has_exact_masses()) return parts;
  if (!parts.empty()) tiling().weigh(parts);

  std::vector<Tile> merged;
  merged.reserve(2 * tiles.size());
  const Tile* weighed = parts.data();
  for (const Tile& tile : tiles) {
    const Tile* two = tile.slot >= 0 ? &shared_->table[tile.slot] : std::exchange(weighed, weighed + 2);
    merged.insert(merged.end(), two, two + 2);
  }
  return merged;
}

void CountedLaw::append_point(const TilePlace& at, Points& points) const {
  points.coordinates.resize(points.coordinates.size() + points.dimension);
  tiling().place(at, std::span(points.coordinates).last(points.dimension));
}

}  // namespace svmrates
