#include <algorithm>
#include <cmath>

#include "svmrates/distributions/families.hpp"
#include "svmrates/distributions/families/formula_grid.hpp"
#include "svmrates/distributions/families/formula_pieces.hpp"

namespace svmrates {
namespace {

// The user's own eta and density. Its exponents are whatever the user states.
class Formula final : public Distribution {
 public:
  explicit Formula(Parameters& parameters)
      : law_(parameters),
        stated_{.alpha = parameters.optional_number("alpha", Range::positive_or_infinite()),
                .kappa = parameters.optional_number("kappa", Range::closed(0, kInfinity)),
                .bounded_density = true,
                .by_construction = false},
        stated_s_(parameters.optional_number("s", Range::positive_or_infinite())),
        grid_(law_) {
    if (dimension() == 1) pieces_ = find_pieces(law_);
    if (dimension() == 1 && pieces_.empty()) law_.refuse_density("be > 0 on an interval");
  }
  Formula(const Formula&) = delete;
  Formula& operator=(const Formula&) = delete;

  [[nodiscard]] int dimension() const override { return law_.dimension(); }
  [[nodiscard]] Box bounds() const override { return Box::cube(dimension(), law_.low(), law_.high()); }
  [[nodiscard]] Exponents exponents() const override { return stated_; }
  [[nodiscard]] std::optional<double> smoothness(const Loss& /*loss*/) const override { return stated_s_; }
  [[nodiscard]] std::vector<double> margin(const Points& points) const override { return law_.margin(points); }

  [[nodiscard]] double feature_length() const override {
    double longest = pieces_.empty() ? law_.side() / 4 : 0;
    for (const FormulaPiece& piece : pieces_) longest = std::max(longest, piece.width() / 2);
    return longest;
  }

  [[nodiscard]] std::vector<bool> in_domain(const Points& points) const override {
    std::vector<bool> inside;
    for (const double density : law_.density(points)) inside.push_back(density > 0);
    return inside;
  }

  [[nodiscard]] Nodes draw_points(std::size_t n, Rng& rng) const override {
    Nodes nodes{.x = grid_.draw(n, rng), .weight = std::vector<double>(n, 1.0)};
    nodes.margin = law_.margin(nodes.x);
    return nodes;
  }

  [[nodiscard]] std::vector<Stratum> strata(double finest) const override {
    if (dimension() > 1) return grid_.strata();
    std::vector<Stratum> all;
    double outer = 0.5;
    for (; outer * law_.side() > std::max(finest, 1e-15 * law_.side()); outer /= 4) {
      all.push_back(near_ends(outer / 4, outer));
    }
    all.push_back(near_ends(0, outer));
    return all;
  }

  [[nodiscard]] Partition partition(std::optional<double> /*length_scale*/) const override {
    if (dimension() > 1) return {.strata = grid_.strata(), .resolution = kResolution};
    Partition partition{.detail = law_.side() / 256, .resolution = kResolution};
    for (const FormulaPiece& piece : pieces_) partition.arc_lengths.push_back(piece.width());
    partition.trace = [this](std::span<const ArcPosition> positions, Nodes& nodes) {
      Points points;
      std::vector<double> factors;
      for (const ArcPosition& position : positions) {
        const FormulaPiece& piece = pieces_[position.arc];
        points.coordinates.push_back(std::lerp(piece.low, piece.high, position.t));
        factors.push_back(piece.width() / grid_.mass());
      }
      law_.append(points, factors, nodes);
    };
    return partition;
  }

 private:
  static constexpr double kResolution = 1e-15;  // eta near 1/2, and x near a root, have this much rounding error

  // The points of every piece whose distance from its nearer end is between these shares of its width.
  [[nodiscard]] Stratum near_ends(double inner, double outer) const {
    Stratum stratum{.sides = {2 * (outer - inner) * law_.side()}};
    stratum.map = [this, inner, outer](const Points& cube, Nodes& nodes) {
      const auto ends = static_cast<double>(2 * pieces_.size());
      Points points;
      std::vector<double> factors;
      for (const double u : cube.coordinates) {
        const auto end = static_cast<std::size_t>(std::min(u * ends, ends - 1));
        const FormulaPiece& piece = pieces_[end / 2];
        const double distance = piece.width() * std::lerp(inner, outer, u * ends - static_cast<double>(end));
        points.coordinates.push_back(end % 2 == 0 ? piece.low + distance : piece.high - distance);
        factors.push_back(ends * piece.width() * (outer - inner) / grid_.mass());
      }
      law_.append(points, factors, nodes);
    };
    return stratum;
  }

  FormulaLaw law_;
  Exponents stated_;
  std::optional<double> stated_s_;
  FormulaGrid grid_;
  std::vector<FormulaPiece> pieces_;
};

}  // namespace

std::shared_ptr<const Distribution> make_formula(Parameters& parameters) {
  return std::make_shared<Formula>(parameters);
}

}  // namespace svmrates
