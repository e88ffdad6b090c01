#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "svmrates/distributions/families.hpp"
#include "svmrates/distributions/layered.hpp"

namespace svmrates {
namespace {

// The class +1 lies inside a sphere about the cube's centre. Radii run from 0.1 to 0.5: the hole keeps the
// density bounded at the centre.
class Sphere final : public Layered {
 public:
  using Layered::Layered;

 private:
  static constexpr double kRadius = 0.3;
  static constexpr double kTurn = 2 * std::numbers::pi;

  [[nodiscard]] double half_width() const override { return 0.2; }
  [[nodiscard]] std::size_t sheets() const override { return 2; }

  [[nodiscard]] std::vector<double> surface_sides() const override {
    if (dimension() <= 2) return {kTurn * kRadius};
    if (dimension() == 3) return {kTurn * kRadius, 2 * kRadius};
    std::vector<double> sides(dimension() + dimension() % 2, 2 * kRadius);
    return sides;
  }

  void place(double offset, Point along, std::span<double> x) const override {
    direction(along, x);
    const double radius = kRadius - half_width() * offset;
    for (double& coordinate : x) coordinate = 0.5 + radius * coordinate;
  }

  [[nodiscard]] double offset(Point x) const override {
    double square = 0;
    for (const double coordinate : x) square += (coordinate - 0.5) * (coordinate - 0.5);
    return (kRadius - std::sqrt(square)) / half_width();
  }

  // A unit vector, uniform when `along` is.
  static void direction(Point along, std::span<double> x) {
    if (x.size() == 1) {
      x[0] = along[0] < 0.5 ? -1 : 1;
    } else if (x.size() <= 3) {
      // On a sphere in three dimensions the height is uniform (Archimedes).
      const double height = x.size() == 3 ? 2 * along[1] - 1 : 0;
      const double ring = std::sqrt(1 - height * height);
      x.back() = height;
      x[0] = ring * std::cos(kTurn * along[0]);
      x[1] = ring * std::sin(kTurn * along[0]);
    } else {
      // Normal coordinates by Box and Muller, scaled to length 1.
      for (std::size_t j = 0; j < x.size(); j += 2) {
        const double length = std::sqrt(-std::log(along[j]));
        x[j] = length * std::cos(kTurn * along[j + 1]);
        if (j + 1 < x.size()) x[j + 1] = length * std::sin(kTurn * along[j + 1]);
      }
      const double norm = std::sqrt(std::inner_product(x.begin(), x.end(), x.begin(), 0.0));
      for (double& coordinate : x) coordinate /= norm;
    }
  }
};

}  // namespace

std::shared_ptr<const Distribution> make_sphere(Parameters& parameters) {
  const int dimension = read_dimension(parameters);
  return std::make_shared<Sphere>(dimension, read_noise(parameters, dimension));
}

}  // namespace svmrates
