#include "svmrates/distributions/layered.hpp"

#include <algorithm>
#include <cmath>

namespace svmrates {

std::vector<double> Layered::surface_sides() const {
  std::vector<double> sides(dimension_ - 1, 1.0);
  return sides;
}

void Layered::place(double offset, Point along, std::span<double> x) const {
  x[0] = (1 + offset) / 2;
  std::copy_n(along.begin(), dimension_ - 1, x.begin() + 1);
}

Exponents Layered::exponents() const {
  Exponents known = noise_.exponents;
  known.bounded_density = noise_.m >= 1;
  known.strong_density = std::abs(noise_.m - 1) < 1e-12;  // the density is m v^(m-1)
  return known;
}

MarginShape Layered::shape() const {
  const bool has_gap = band_.is_gap();
  // Beside a band each side stands alone, and any whole power is smooth up to a gap.
  const double one_sided = has_gap && noise_.g == std::round(noise_.g) ? kInfinity : noise_.g + 0.5;
  return {.smoothness = band_.width > 0 ? one_sided : odd_power_smoothness(noise_.g),
          .changes_sign = !has_gap,
          .smallest = noise_.g == 0 ? noise_.amplitude : 0,
          .largest = noise_.amplitude};
}

std::optional<double> Layered::smoothness(const Loss& loss) const {
  if (noise_.m <= 0.5) return std::nullopt;  // the density v^(m-1) is not square-integrable
  return loss.minimiser_smoothness(shape());
}

// A gap hides a jump: eta is then constant on each side.
std::optional<double> Layered::holder_smoothness() const {
  return band_.is_gap() && noise_.g == 0 ? kInfinity : noise_.holder_smoothness();
}

std::vector<double> Layered::margin(const Points& points) const {
  std::vector<double> margins(points.size());
  for (std::size_t i = 0; i < margins.size(); ++i) {
    const double u = offset(points[i]);
    const double depth = std::min((std::abs(u) - band_.width) / (1 - band_.width), 1.0);
    if (depth < 0 && band_.mass > 0) continue;
    // An empty band takes the sign of the nearer class, so that the Bayes boundary runs down its middle.
    const double size = depth < 0 ? noise_.amplitude : noise_.amplitude * std::pow(depth, noise_.g);
    margins[i] = modulate(std::copysign(size, u), points[i]);
  }
  return margins;
}

std::vector<bool> Layered::in_domain(const Points& points) const {
  std::vector<bool> inside(points.size());
  for (std::size_t i = 0; i < inside.size(); ++i) {
    const double u = std::abs(offset(points[i]));
    inside[i] = u <= 1 && (u >= band_.width || band_.mass > 0);
  }
  return inside;
}

void Layered::add_node(double offset, double plain, double weight, Point along, Nodes& nodes) const {
  const std::span<double> x = nodes.add(0, weight);
  place(offset, along, x);
  nodes.margin.back() = modulate(plain, x);
}

Nodes Layered::draw_points(std::size_t n, Rng& rng) const {
  Nodes nodes{.x = {.dimension = dimension_}};
  nodes.reserve(n);
  std::vector<double> along(surface_sides().size());
  for (std::size_t i = 0; i < n; ++i) {
    for (double& coordinate : along) coordinate = uniform(rng);
    const double signed_mass = 2 * uniform(rng) - 1;
    if (band_.mass > 0 && uniform(rng) < band_.mass) {
      add_node(signed_mass * band_.width, 0, 1, along, nodes);
      continue;
    }
    const double log_depth = std::log(std::abs(signed_mass)) / noise_.m;
    add_node(std::copysign(offset_at(std::exp(log_depth)), signed_mass),
             std::copysign(noise_.amplitude * std::exp(noise_.g * log_depth), signed_mass), 1, along, nodes);
  }
  return nodes;
}

// Within 1e-15 of the surface, rounding decides the side. The integral of v^g dv^m there is m v^(m+g) / (m + g).
double Layered::resolution() const {
  if (band_.is_gap()) return 0;
  const double power = noise_.m + noise_.g;
  return noise_.amplitude * noise_.m / power * std::pow(1e-15 / layer_width(), power);
}

}  // namespace svmrates
