#include <algorithm>
#include <array>
#include <cmath>

#include "svmrates/distributions/layered.hpp"

namespace svmrates {
namespace {

// Depth runs geometrically up to `outer`, so that equal steps in t cannot fall in step with a periodic margin.
// On the innermost shell it is a power of t, which makes an unbounded density constant.
struct ShellArc {
  double outer;
  double rate;
  bool innermost;
  double side;
  double along;

  [[nodiscard]] double depth(double t) const {
    return outer * (innermost ? std::pow(t, rate) : std::exp(rate * (t - 1)));
  }
  // The derivative of depth^m.
  [[nodiscard]] double density(double t, double m) const {
    return m * rate * std::pow(outer, m) *
           (innermost ? std::pow(t, std::max(m - 1, 0.0)) : std::exp(m * rate * (t - 1)));
  }
};

}  // namespace

// From one shell to the next the depth falls by at most 4, and v^(m+g), its share of the 0-1 risk, by at most 8.
std::vector<double> Layered::shell_depths(double finest) const {
  constexpr std::size_t kMaxShells = 200;
  const double ratio = std::max(0.25, std::pow(8.0, -1 / (noise_.m + noise_.g)));
  std::vector<double> depths{1};
  while (depths.back() * layer_width() > finest && depths.size() < kMaxShells) depths.push_back(depths.back() * ratio);
  depths.push_back(0);
  return depths;
}

// The first axis is uniform in mass. Mirror images are taken together, since a shift of f that harms one helps the
// other.
Stratum Layered::shell(double inner, double outer) const {
  const double below = std::pow(inner, noise_.m);
  const double mass = std::pow(outer, noise_.m) - below;
  Stratum stratum{.sides = surface_sides(), .copies = 2};
  stratum.sides.insert(stratum.sides.begin(), (outer - inner) * layer_width());
  stratum.map = [this, below, mass](const Points& cube, Nodes& nodes) {
    const double weight = mass * (1 - band_.mass) / 2;
    for (std::size_t i = 0; i < cube.size(); ++i) {
      const double log_depth = std::log(std::max(below + mass * cube[i][0], 1e-300)) / noise_.m;
      const double u = offset_at(std::exp(log_depth));
      const double size = noise_.amplitude * std::exp(noise_.g * log_depth);
      add_node(u, size, weight, cube[i].subspan(1), nodes);
      add_node(-u, -size, weight, cube[i].subspan(1), nodes);
    }
  };
  return stratum;
}

Stratum Layered::band_stratum() const {
  Stratum stratum{.sides = surface_sides()};
  stratum.sides.insert(stratum.sides.begin(), 2 * band_.width * half_width());
  stratum.map = [this](const Points& cube, Nodes& nodes) {
    for (std::size_t i = 0; i < cube.size(); ++i) {
      add_node((2 * cube[i][0] - 1) * band_.width, 0, band_.mass, cube[i].subspan(1), nodes);
    }
  };
  return stratum;
}

std::vector<Stratum> Layered::strata(double finest) const {
  const std::vector<double> depths = shell_depths(finest);
  std::vector<Stratum> all;
  for (std::size_t k = 0; k + 1 < depths.size(); ++k) all.push_back(shell(depths[k + 1], depths[k]));
  if (band_.mass > 0) all.push_back(band_stratum());
  return all;
}

// One arc for each shell, side and sheet.
Partition Layered::arcs(double finest) const {
  const std::vector<double> depths = shell_depths(finest);
  std::vector<ShellArc> table;
  Partition partition{.detail = detail()};
  for (std::size_t k = 0; k + 1 < depths.size(); ++k) {
    const bool innermost = depths[k + 1] == 0;
    const double rate = innermost ? std::max(1 / noise_.m, 1.0) : std::log(depths[k] / depths[k + 1]);
    for (std::size_t part = 0; part < 2 * sheets(); ++part) {
      const double along = (static_cast<double>(part) + 0.5) / static_cast<double>(2 * sheets());
      table.push_back({depths[k], rate, innermost, part % 2 == 0 ? 1.0 : -1.0, along});
      partition.arc_lengths.push_back(depths[k] * rate * layer_width());
    }
  }
  const double share = (1 - band_.mass) / static_cast<double>(2 * sheets());
  partition.trace = [this, table, share](std::span<const ArcPosition> positions, Nodes& nodes) {
    for (const ArcPosition& position : positions) {
      const ShellArc& arc = table[position.arc];
      const double depth = arc.depth(position.t);
      add_node(arc.side * offset_at(depth), arc.side * noise_.amplitude * std::pow(depth, noise_.g),
               share * arc.density(position.t, noise_.m), std::array{arc.along}, nodes);
    }
  };
  if (band_.mass > 0) partition.strata.push_back(band_stratum());
  return partition;
}

Partition Layered::partition(std::optional<double> length_scale) const {
  const double negligible = layer_width() * std::pow(1e-20, 1 / (noise_.m + noise_.g));
  const double finest = std::max(1e-4 * std::min(length_scale.value_or(0.01), half_width()), negligible);
  Partition partition = dimension_ == 1 && detail() > 0 ? arcs(finest) : Partition{.strata = strata(finest)};
  partition.resolution = resolution();
  return partition;
}

}  // namespace svmrates
