#include "svmrates/analysis/entropy.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <vector>

namespace svmrates {
namespace {

constexpr Eigen::Index kEntropyPoints = 384;
constexpr int kEntropyWidths = 6;
constexpr double kGammaFactor = 4;
constexpr double kCoarseRadius = 1e-3;
constexpr double kFineRadius = 1e-6;

// sqrt(mu_j): the half-axes of the unit ball as an ellipsoid in the empirical L2.
using HalfAxes = std::vector<double>;

Eigen::MatrixXd square_distances(const Points& points) {
  const Eigen::Map<const Eigen::MatrixXd> x(points.coordinates.data(), points.dimension, kEntropyPoints);
  Eigen::MatrixXd distances(kEntropyPoints, kEntropyPoints);
  for (Eigen::Index j = 0; j < kEntropyPoints; ++j) distances.col(j) = (x.colwise() - x.col(j)).colwise().squaredNorm();
  return distances;
}

HalfAxes half_axes(const Eigen::MatrixXd& distances, double gamma) {
  const Eigen::MatrixXd kernel = (-gamma * distances.array()).exp() / kEntropyPoints;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(kernel, Eigen::EigenvaluesOnly);
  HalfAxes axes;
  for (const double mu : solver.eigenvalues()) axes.push_back(std::sqrt(std::max(mu, 0.0)));
  return axes;
}

double log_covering(const HalfAxes& axes, double radius) {
  double total = 0;
  for (const double axis : axes) total += axis > radius ? std::log(axis / radius) : 0;
  return total;
}

double power_law_constant(const HalfAxes& axes) {
  double largest = 0;
  for (int step = 0; step < 160; ++step) {
    const double radius = std::exp(-step / 16.0);
    largest = std::max(largest, radius * log_covering(axes, radius));
  }
  return largest;
}

}  // namespace

// Gamma rises from the width of the whole sample for as long as the points outnumber the axes that count.
std::optional<EntropyExponents> measure_entropy(const Distribution& distribution) {
  Rng rng = make_stream({.purpose = "entropy"});
  const Eigen::MatrixXd distances = square_distances(distribution.draw_points(kEntropyPoints, rng).x);
  if (!(distances.mean() > 0)) return std::nullopt;
  std::vector<HalfAxes> spectra;
  for (int k = 0; k < kEntropyWidths; ++k) {
    HalfAxes axes = half_axes(distances, std::pow(kGammaFactor, k) / distances.mean() / 4);
    if (std::ranges::count_if(axes, [](double axis) { return axis > kCoarseRadius; }) > kEntropyPoints * 3 / 4) break;
    spectra.push_back(std::move(axes));
  }
  if (spectra.size() < 2) return std::nullopt;
  const HalfAxes& wide = spectra[spectra.size() - 2];
  const HalfAxes& narrow = spectra.back();
  const auto power = [](double ratio, double factor) { return std::log(ratio) / std::log(factor); };
  return EntropyExponents{
      .in_gamma = power(log_covering(narrow, kCoarseRadius) / log_covering(wide, kCoarseRadius), kGammaFactor),
      .in_log_precision = power(log_covering(spectra[0], kFineRadius) / log_covering(spectra[0], kCoarseRadius),
                                std::log(kFineRadius) / std::log(kCoarseRadius)),
      .power_law_in_gamma = power(power_law_constant(narrow) / power_law_constant(wide), kGammaFactor)};
}

}  // namespace svmrates
