#include "svmrates/distributions/families/formula_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

#include "svmrates/core/expression_bounds.hpp"

namespace svmrates {
namespace {

using interval::Bounds;

constexpr std::size_t kUsualFormulaCells = 1 << 15;
constexpr std::size_t kMostFormulaCells = 1 << 18;  // while the bounds on the mass are more than a factor of 2 apart
constexpr std::size_t kCellsInSearchOfBounds = 1 << 14;
constexpr double kNegligibleDoubt = 1e-10;  // of the mass
constexpr double kSmallMargin = 1.0 / 16;   // below it, a change of the margin counts absolutely
constexpr double kNarrowestSide = 0x1p-48;  // of the largest coordinate: 16 last digits
constexpr double kUsefulGain = 0.9;         // a cut that leaves more of the doubt has found nothing yet
constexpr double kMostUnresolvedMass = 1e-4;

// mass * (relative change of the density + relative change of the margin)^2: how much the cell may add to the
// variance of an integral. A cell that hides a peak or a step keeps a change near 1, however small it gets.
double doubt(const FormulaCell& cell) {
  if (cell.density.high == 0) return 0;
  const double largest_margin = std::max(-cell.margin.low, cell.margin.high);
  const double change =
      cell.density.width() / cell.density.high + cell.margin.width() / (largest_margin + kSmallMargin);
  return cell.most_mass() * change * change;
}

class CellCutter {
 public:
  explicit CellCutter(const FormulaLaw& law)
      : law_(law),
        eta_("eta", law.eta_formula().text(), law.variables()),
        density_("density", law.density_formula().text(), law.variables()),
        narrowest_(kNarrowestSide * std::max(std::abs(law.low()), std::abs(law.high()))) {
    for (const double value : law.variable_values(std::vector<double>(law.dimension()))) box_.push_back({value, value});
    FormulaCell cube;
    for (int axis = 0; axis < law.dimension(); ++axis) {
      cube.sides[axis] = {law.low(), law.high()};
      const std::string name = fmt::format("x{}", axis + 1);
      if (law.dimension() == 1 || law.eta_formula().uses(name) || law.density_formula().uses(name))
        axes_.push_back(axis);
    }
    cells_.push_back(cube);
    next_.push_back(0);
  }

  std::vector<FormulaCell> cut() {
    for (int axis = 0; cells_.size() < kFirstFormulaCells; axis = (axis + 1) % law_.dimension()) {
      for (std::size_t i = cells_.size(); i-- > 0;) replace(i, halves(cells_[i], axis));
    }
    cut_until_bounded();
    for (std::size_t budget = kUsualFormulaCells; budget <= kMostFormulaCells; budget *= 2) {
      cut_most_doubtful(budget);
      if (total(&FormulaCell::most_mass) <= 2 * total(&FormulaCell::least_mass)) break;
    }
    refuse_poles();
    std::vector<FormulaCell> ordered;
    ordered.reserve(cells_.size());
    for (std::size_t i = 0; ordered.size() < cells_.size(); i = next_[i]) ordered.push_back(cells_[i]);
    return ordered;
  }

 private:
  using Halves = std::array<FormulaCell, 2>;

  Bounds bounds_of(ExpressionBounds& formula, const std::array<Bounds, 3>& sides) {
    std::copy_n(sides.begin(), law_.dimension(), box_.begin());
    if (law_.dimension() == 1) box_[1] = sides[0];  // both x and x1
    return formula.over(box_);
  }

  // Twice the largest finite density at the corners of the cell's central half.
  double guess_ceiling(const FormulaCell& cell) {
    double largest = 0;
    for (int corner = 0; corner < 1 << law_.dimension(); ++corner) {
      std::array<Bounds, 3> point = cell.sides;
      for (int axis = 0; axis < law_.dimension(); ++axis) {
        const double x = std::lerp(point[axis].low, point[axis].high, ((corner >> axis) & 1) != 0 ? 0.75 : 0.25);
        point[axis] = {x, x};
      }
      const double density = bounds_of(density_, point).high;
      if (std::isfinite(density)) largest = std::max(largest, density);
    }
    return 2 * largest;
  }

  void bound(FormulaCell& cell) {
    const Bounds eta = bounds_of(eta_, cell.sides);
    cell.margin = {std::clamp(2 * eta.low - 1, -1.0, 1.0), std::clamp(2 * eta.high - 1, -1.0, 1.0)};
    const Bounds density = bounds_of(density_, cell.sides);
    cell.guessed = !std::isfinite(density.high * cell.volume() * kMostFormulaCells);
    cell.density =
        cell.guessed ? Bounds{0, guess_ceiling(cell)} : Bounds{std::max(density.low, 0.0), std::max(density.high, 0.0)};
  }

  Halves halves(const FormulaCell& cell, int axis) {
    Halves both{cell, cell};
    both[0].sides[axis].high = both[1].sides[axis].low = (cell.sides[axis].low + cell.sides[axis].high) / 2;
    for (FormulaCell& half : both) bound(half);
    return both;
  }

  void replace(std::size_t index, const Halves& both) {
    cells_[index] = both[0];
    cells_.push_back(both[1]);
    next_.push_back(next_[index]);
    next_[index] = cells_.size() - 1;
  }

  // Halves a cell along the axis that leaves the least doubt or, if none helps yet, along its longest.
  // Returns false if it is too small.
  bool halve(std::size_t index) {
    const FormulaCell cell = cells_[index];
    Halves best;
    std::pair best_rank{kInfinity, 0.0};
    for (const int axis : axes_) {
      if (cell.sides[axis].width() <= narrowest_) continue;
      const Halves both = halves(cell, axis);
      const double left =
          cell.guessed ? (both[0].guessed && both[1].guessed ? 1 : 0) : (doubt(both[0]) + doubt(both[1])) / doubt(cell);
      const std::pair rank{left < kUsefulGain ? left : 1, -cell.sides[axis].width()};
      if (rank < best_rank) std::tie(best, best_rank) = std::tie(both, rank);
    }
    if (best_rank.first == kInfinity) return false;
    replace(index, best);
    return true;
  }

  void cut_until_bounded() {
    std::queue<std::size_t> waiting;
    for (std::size_t i = 0; i < cells_.size(); ++i) waiting.push(i);
    for (; !waiting.empty() && cells_.size() < kCellsInSearchOfBounds; waiting.pop()) {
      if (!cells_[waiting.front()].guessed || !halve(waiting.front())) continue;
      waiting.push(waiting.front());
      waiting.push(cells_.size() - 1);
    }
  }

  void cut_most_doubtful(std::size_t budget) {
    const double negligible = kNegligibleDoubt * total(&FormulaCell::least_mass);
    std::priority_queue<std::pair<double, std::size_t>> waiting;
    const auto offer = [&](std::size_t i) {
      if (const double size = doubt(cells_[i]); size > negligible) waiting.emplace(size, i);
    };
    for (std::size_t i = 0; i < cells_.size(); ++i) offer(i);
    while (!waiting.empty() && cells_.size() < budget) {
      const std::size_t index = waiting.top().second;
      waiting.pop();
      if (!halve(index)) continue;
      offer(index);
      offer(cells_.size() - 1);
    }
  }

  [[nodiscard]] double total(double (FormulaCell::*mass)() const) const {
    double sum = 0;
    for (const FormulaCell& cell : cells_) sum += (cell.*mass)();
    return sum;
  }

  void refuse_poles() const {
    const double most = kMostUnresolvedMass * total(&FormulaCell::least_mass);
    for (const FormulaCell& cell : cells_) {
      const bool narrow = std::ranges::any_of(axes_, [&](int axis) { return cell.sides[axis].width() <= narrowest_; });
      if (!narrow || cell.most_mass() - cell.least_mass() <= most) continue;
      const std::array corner{cell.sides[0].low, cell.sides[1].low, cell.sides[2].low};
      law_.refuse_density(fmt::format("be bounded, with no peak narrower than {:.2g}, got one near {}", narrowest_,
                                      FormulaLaw::describe(std::span(corner).first(law_.dimension()))));
    }
  }

  const FormulaLaw& law_;
  ExpressionBounds eta_;
  ExpressionBounds density_;
  double narrowest_;
  std::vector<int> axes_;  // on which a formula depends
  std::vector<Bounds> box_;
  std::vector<FormulaCell> cells_;
  std::vector<std::size_t> next_;  // the cell that follows each one in space
};

}  // namespace

std::vector<FormulaCell> cut_into_cells(const FormulaLaw& law) { return CellCutter(law).cut(); }

}  // namespace svmrates
