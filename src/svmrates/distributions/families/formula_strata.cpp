#include "svmrates/distributions/families/formula_strata.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <memory>
#include <tuple>

#include "svmrates/distributions/families/formula_rejection.hpp"

namespace svmrates {
namespace {

constexpr int kDeepestMarginLevel = 5;  // |2 eta - 1| above 1/4, above 1/16, ..., and last below 4^-5
constexpr double kThinTail = 1e-9;      // of the mass: the cells of least density that hold this are not told apart
constexpr double kNoMassShare = 1e-200;
constexpr double kSmallCell = 1.0 / 64;  // of a first cell's volume
constexpr double kRoughMargin = 0.25;
constexpr double kFirstPointsOfAll = 256;    // for each shift, shared out by mass
constexpr double kFullSizeShare = 1e-3;      // a stratum with less of the mass claims less room, and so fewer nodes
constexpr double kRoundingHeadroom = 1.001;  // of the sampler's ceilings

// Cells to be picked in proportion to the upper bounds on their mass.
class CellPicker {
 public:
  explicit CellPicker(int dimension) : dimension_(dimension) {}

  void add(const FormulaCell& cell) {
    cells_.push_back({cell.sides, cell.density.high});
    cumulative_.push_back(most_mass() + cell.most_mass());
    volume_ += cell.volume();
  }

  [[nodiscard]] double most_mass() const { return cumulative_.back(); }
  [[nodiscard]] double volume() const { return volume_; }

  // Appends the point that `cube` names, and returns the bound on the density there. The first coordinate picks the
  // cell. Its remaining digits are spread least evenly, so they go to the cell's shortest side.
  double append_point(Point cube, Points& points) const {
    const double target = cube[0] * most_mass();
    const auto k = std::upper_bound(cumulative_.begin(), cumulative_.end() - 1, target) - cumulative_.begin() - 1;
    const double width = cumulative_[k + 1] - cumulative_[k];
    const double remainder = target - cumulative_[k] < width ? (target - cumulative_[k]) / width : 1;
    const auto sides = std::span(cells_[k].sides).first(dimension_);
    const auto shortest = std::ranges::min_element(sides, {}, &interval::Bounds::width);
    std::size_t used = 1;
    for (auto side = sides.begin(); side != sides.end(); ++side) {
      points.coordinates.push_back(side->low + side->width() * (side == shortest ? remainder : cube[used++]));
    }
    return cells_[k].ceiling;
  }

 private:
  struct Entry {
    std::array<interval::Bounds, 3> sides;
    double ceiling;
  };

  int dimension_;
  std::vector<Entry> cells_;
  std::vector<double> cumulative_ = {0};
  double volume_ = 0;
};

// Importance sampling: x has the density ceiling(x) / most_mass, so its weight is (density(x) / mass) over that.
Stratum stratum_of(const FormulaLaw& law, CellPicker cells, double mass) {
  const double share = cells.most_mass() / mass;
  const double volume = cells.volume() * std::min(share / kFullSizeShare, 1.0);
  Stratum stratum{.sides = std::vector<double>(law.dimension(), std::pow(volume, 1.0 / law.dimension())),
                  .first_points = std::bit_floor(static_cast<std::size_t>(kFirstPointsOfAll * std::min(share, 1.0)))};
  stratum.map = [&law, share, picker = std::make_shared<const CellPicker>(std::move(cells))](const Points& cube,
                                                                                             Nodes& nodes) {
    Points points{.dimension = law.dimension()};
    points.coordinates.reserve(cube.coordinates.size());
    std::vector<double> factors(cube.size());
    for (std::size_t i = 0; i < cube.size(); ++i) factors[i] = share / picker->append_point(cube[i], points);
    law.append(points, factors, nodes);
  };
  return stratum;
}

// The density within a factor of 16.
int density_level(const FormulaCell& cell) { return static_cast<int>(std::floor(std::log2(cell.density.high) / 4)); }

// The highest density level that holds, with all below it, only a thin tail of the mass.
int tail_level(const std::vector<FormulaCell>& cells, double mass) {
  std::map<int, double> masses;
  for (const FormulaCell& cell : cells) {
    if (cell.density.high > 0) masses[density_level(cell)] += cell.most_mass();
  }
  double below = 0;
  for (const auto& [level, own] : masses) {
    below += own;
    if (below > kThinTail * mass) return level - 1;
  }
  return masses.rbegin()->first;
}

// The side of the boundary, 0 if it may cut the cell, and the margin's size within a factor of 4.
std::pair<int, int> margin_class(const interval::Bounds& margin) {
  const int side = margin.holds(0) ? 0 : static_cast<int>(std::copysign(1.0, margin.low));
  const double size = std::max(-margin.low, margin.high);
  return {side, static_cast<int>(std::min<double>(-std::log2(size) / 2, kDeepestMarginLevel))};
}

// A feature may fill only a small part of such a cell.
bool is_rough(const FormulaCell& cell) {
  return cell.margin.width() > kRoughMargin || 2 * cell.density.low < cell.density.high;
}

// Adds the parts of the cells that lie between `low` and `high`, in one dimension.
void add_between(const std::vector<FormulaCell>& cells, double low, double high, double mass, CellPicker& picker) {
  auto cell = std::ranges::upper_bound(cells, low, {}, [](const FormulaCell& each) { return each.sides[0].high; });
  for (; cell != cells.end() && cell->sides[0].low < high; ++cell) {
    FormulaCell part = *cell;
    part.sides[0] = {std::max(part.sides[0].low, low), std::min(part.sides[0].high, high)};
    if (part.most_mass() > kNoMassShare * mass) picker.add(part);
  }
}

}  // namespace

std::vector<Stratum> strata_of_like_cells(const FormulaLaw& law, const std::vector<FormulaCell>& cells, double mass) {
  struct Likeness {
    int density_level = 0;
    std::pair<int, int> margin_class = {};
    bool small = false;
    bool rough = false;

    [[nodiscard]] auto key() const { return std::tie(density_level, margin_class, small, rough); }
    bool operator<(const Likeness& other) const { return key() < other.key(); }
  };
  const int tail = tail_level(cells, mass);
  const double small_volume = kSmallCell * std::pow(law.side(), law.dimension()) / kFirstFormulaCells;
  std::map<Likeness, CellPicker> groups;
  for (const FormulaCell& cell : cells) {
    if (cell.most_mass() <= kNoMassShare * mass) continue;
    const Likeness likeness{std::max(density_level(cell), tail), margin_class(cell.margin),
                            cell.volume() < small_volume, is_rough(cell)};
    groups.try_emplace(likeness, law.dimension()).first->second.add(cell);
  }
  std::vector<Stratum> strata;
  for (auto& [likeness, picker] : groups) {
    const double share = picker.most_mass() / mass;
    strata.push_back(stratum_of(law, std::move(picker), mass));
    if (likeness.rough) strata.back().rough_mass = share;
    strata.back().rough_in_sign = likeness.rough && likeness.margin_class.first == 0;
  }
  return strata;
}

// Each stratum has the points whose distance from the nearer end of their piece is between two shares of its width.
std::vector<Stratum> strata_towards_ends(const FormulaLaw& law, const std::vector<FormulaCell>& cells, double mass,
                                         const std::vector<FormulaPiece>& pieces, double finest) {
  std::vector<Stratum> strata;
  for (double outer = 0.5; outer > 0;) {
    const double inner = outer > std::max(finest / law.side(), 1e-15) ? outer / 4 : 0;
    CellPicker picker(1);
    for (const FormulaPiece& piece : pieces) {
      add_between(cells, piece.low + inner * piece.width(), piece.low + outer * piece.width(), mass, picker);
      add_between(cells, piece.high - outer * piece.width(), piece.high - inner * piece.width(), mass, picker);
    }
    if (picker.most_mass() > 0) strata.push_back(stratum_of(law, std::move(picker), mass));
    outer = inner;
  }
  return strata;
}

std::function<Points(std::size_t, Rng&)> cell_sampler(const FormulaLaw& law, const std::vector<FormulaCell>& cells) {
  CellPicker all(law.dimension());
  for (const FormulaCell& cell : cells) {
    if (cell.most_mass() > 0) all.add(cell);
  }
  return [&law, picker = std::move(all)](std::size_t n, Rng& rng) {
    return draw_by_rejection(law, n, rng, [&](Point cube, Points& offered) {
      return kRoundingHeadroom * picker.append_point(cube, offered);
    });
  };
}

}  // namespace svmrates
