#include "svmrates/analysis/boundary_distance.hpp"

#include <algorithm>
#include <cmath>

namespace svmrates {
namespace {

constexpr int kSearchAxes = 8;
constexpr int kRayBisections = 8;
constexpr double kFurtherAxisReach = 8;  // an axis this much further than the nearest changes tau by under 1%
constexpr std::size_t kPilotNodes = 32;

// The boundary is known not to lie before `clear` on this ray, and to lie before `crossed` once that is finite.
struct Ray {
  std::size_t node;
  int axis;
  double direction;
  double room;  // up to the edge of the box
  double clear = 0;
  double crossed = kInfinity;
  int bisections = 0;

  [[nodiscard]] double next(double first_step) const {
    return std::isinf(crossed) ? std::min(std::max(2 * clear, first_step), room) : (clear + crossed) / 2;
  }

  // Takes in the margin found at next().
  void advance(const Nodes& nodes, double margin, double first_step) {
    const bool same_side = std::copysign(1.0, nodes.margin[node]) * margin > 0;
    (same_side ? clear : crossed) = next(first_step);
    bisections += std::isinf(crossed) ? 0 : 1;
  }
};

std::vector<Ray> make_rays(const Box& box, const Nodes& nodes, std::size_t count) {
  std::vector<Ray> rays;
  for (std::size_t i = 0; i < count; ++i) {
    for (int axis = 0; axis < std::min(nodes.x.dimension, kSearchAxes); ++axis) {
      rays.push_back({i, axis, -1, nodes.x[i][axis] - box.low[axis]});
      rays.push_back({i, axis, 1, box.high[axis] - nodes.x[i][axis]});
    }
  }
  return rays;
}

// Each ray doubles its length from `first_step` until it crosses, and then bisects.
std::vector<double> search_rays(const Distribution& distribution, const Nodes& nodes, std::size_t count,
                                double first_step) {
  std::vector<Ray> rays = make_rays(distribution.bounds(), nodes, count);
  std::vector<double> nearest(count, kInfinity);
  std::vector<Ray*> active;
  active.reserve(rays.size());
  for (Ray& ray : rays) active.push_back(&ray);
  while (!active.empty()) {
    Points probes{.dimension = nodes.x.dimension};
    for (const Ray* ray : active) {
      probes.push_back(nodes.x[ray->node]);
      probes[probes.size() - 1][ray->axis] += ray->direction * ray->next(first_step);
    }
    const std::vector<double> margins = distribution.margin(probes);
    for (std::size_t k = 0; k < active.size(); ++k) {
      Ray& ray = *active[k];
      ray.advance(nodes, margins[k], first_step);
      nearest[ray.node] = std::min(nearest[ray.node], ray.crossed);
    }
    std::erase_if(active, [&](const Ray* ray) {
      return ray->bisections > kRayBisections || ray->clear >= ray->room ||
             ray->clear > kFurtherAxisReach * nearest[ray->node];
    });
  }
  std::vector<double> distances(count);
  for (std::size_t k = 0; k < rays.size(); k += 2) {
    distances[rays[k].node] += std::pow(std::min(rays[k].crossed, rays[k + 1].crossed), -2);
  }
  for (double& distance : distances) distance = 1 / std::sqrt(distance);
  return distances;
}

// Where the next or the previous node is of the other class, the boundary crosses the segment to it. In many
// dimensions that can be a much shorter way than any axis.
void shorten_towards_neighbours(const Distribution& distribution, const Nodes& nodes, std::vector<double>& distances) {
  const auto neighbour = [&](std::size_t i) { return nodes.x[std::min(i ^ 1U, nodes.size() - 1)]; };
  std::vector<Ray> rays;
  for (std::size_t i = 0; i < nodes.size(); ++i) rays.push_back({.node = i, .room = 1});
  Points probes = nodes.x;
  for (int step = 0; step <= kRayBisections; ++step) {
    for (const Ray& ray : rays) {
      std::ranges::transform(nodes.x[ray.node], neighbour(ray.node), probes[ray.node].begin(),
                             [share = ray.next(1)](double from, double to) { return from + share * (to - from); });
    }
    const std::vector<double> margins = distribution.margin(probes);
    for (Ray& ray : rays) ray.advance(nodes, margins[ray.node], 1);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    double square = 0;
    for (int j = 0; j < nodes.x.dimension; ++j) square += std::pow(nodes.x[i][j] - neighbour(i)[j], 2);
    if (std::isfinite(rays[i].crossed)) distances[i] = std::min(distances[i], rays[i].crossed * std::sqrt(square));
  }
}

}  // namespace

// A few nodes are searched from the limit of precision, to learn where the rest may start.
std::vector<double> boundary_distances(const Distribution& distribution, const Nodes& nodes) {
  const Box box = distribution.bounds();
  const double side = box.high[0] - box.low[0];
  const double shortest = 1e-13 * side;
  const std::vector<double> pilot = search_rays(distribution, nodes, std::min(kPilotNodes, nodes.size()), shortest);
  const double first_step = std::clamp(std::ranges::min(pilot) / 8, shortest, side / 256);
  std::vector<double> distances = search_rays(distribution, nodes, nodes.size(), first_step);
  if (distribution.dimension() > 1) shorten_towards_neighbours(distribution, nodes, distances);
  return distances;
}

}  // namespace svmrates
