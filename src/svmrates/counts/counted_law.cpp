#include "svmrates/counts/counted_law.hpp"

#include <cmath>
#include <utility>

#include "svmrates/core/error.hpp"

namespace svmrates {
namespace {

constexpr double kTabulatedTiles = 0x1p16;
constexpr std::size_t kLargestTable = std::size_t{1} << 19U;
constexpr double kMostMissedMass = 0.01;
constexpr std::size_t kWeighedAtOnce = 4096;
constexpr std::array<std::uint64_t, kTileAxes> kFewPoints{4, 9, 27};

// Moves the landmarks that lie in the tile to the front, and takes them off.
std::span<TilePlace> take_landmarks(const Tile& tile, std::span<TilePlace>& landmarks) {
  const auto outside = std::partition(landmarks.begin(), landmarks.end(), [&](const TilePlace& at) {
    for (int axis = 0; axis < kTileAxes; ++axis) {
      if (at[axis] < tile.low[axis] || at[axis] > tile.high[axis]) return false;
    }
    return true;
  });
  const std::span<TilePlace> inside(landmarks.begin(), outside);
  landmarks = landmarks.subspan(inside.size());
  return inside;
}

// Adds the roots' parts to the table, down to tiles on which quadrature can be trusted, and returns those in order.
std::vector<Tile> tabulate_tiles(const Tiling& tiling, int dimension, double least_length, std::vector<Tile>& table) {
  const auto volume = [dimension](const Tile& tile) {
    double product = 1;
    for (int axis = 0; axis < dimension; ++axis) product *= tile.sides[axis];
    return product;
  };
  std::vector<TilePlace> all_landmarks = tiling.landmarks();
  std::span<TilePlace> left = all_landmarks;
  std::vector<std::span<TilePlace>> landmarks;
  double whole = 0;
  for (const Tile& root : table) {
    whole += volume(root);
    landmarks.push_back(take_landmarks(root, left));
  }
  std::vector<Tile> leaves;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const bool crowded = landmarks[i].size() > 1 && table[i].length() > least_length && table.size() < kLargestTable;
    if (!crowded && volume(table[i]) <= whole / kTabulatedTiles) {
      leaves.push_back(table[i]);
      continue;
    }
    const std::array<Tile, 2> parts = tiling.cut(table[i]);
    table[i].slot = static_cast<int>(table.size());
    table[i].drawable = table[i].drawable && !crowded;
    left = landmarks[i];
    for (const Tile& part : parts) {
      table.push_back(part);
      landmarks.push_back(take_landmarks(part, left));
    }
  }
  return leaves;
}

// Quadrature over a large tile would be far less accurate than 2^50 points are. So only the table's smallest tiles are
// weighed, and each larger one gets the sum of its parts.
void weigh_table(const Tiling& tiling, std::vector<Tile> leaves, std::vector<Tile>& table) {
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
  if (!distribution.tiling()) return "it cannot give the mass of each label in a box";
  return std::nullopt;
}

CountedLaw::CountedLaw(std::shared_ptr<const Distribution> distribution) {
  Shared shared{.tiling = distribution->tiling()};
  if (!shared.tiling) {
    throw InputError("the distribution cannot be drawn as counts: {}", why_no_counts(*distribution).value_or(""));
  }
  const int dimension = distribution->intrinsic_dimension();
  shared.table = shared.tiling->roots();
  shared.roots = shared.table.size();
  const Box bounds = distribution->bounds();
  shared.least_length = 0x1p-42 * std::max(std::abs(bounds.low[0]), std::abs(bounds.high[0]));
  if (!shared.tiling->has_exact_masses()) {
    std::vector<Tile> leaves = tabulate_tiles(*shared.tiling, dimension, shared.least_length, shared.table);
    weigh_table(*shared.tiling, std::move(leaves), shared.table);
  }
  double mass = 0;
  for (std::size_t i = 0; i < shared.roots; ++i) mass += shared.table[i].total_mass();
  if (!(std::abs(mass - 1) <= kMostMissedMass)) {
    throw InputError(
        "the distribution cannot be drawn as counts: its density has features so thin that quadrature finds a mass of "
        "{:.3g}, not 1",
        mass);
  }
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
