#pragma once

#include <span>

#include "svmrates/svm/dual/proximal.hpp"
#include "svmrates/svm/grid/features.hpp"

namespace svmrates {

// One row's state during coordinate descent.
struct Coordinate {
  double coefficient;
  double previous;  // a pass ago
  double cost;
  Row row;
  float shortfall;  // 1 - u when last visited

  // Whether it has stayed on a bound, with its margin this far on the side that keeps it there. Free of branches.
  [[nodiscard]] bool can_rest(float distance) const {
    const double bound = cost * static_cast<double>(shortfall > 0);
    const double motion = std::abs(coefficient - bound) + std::abs(previous - bound);
    return (static_cast<unsigned>(motion <= 0) & static_cast<unsigned>(std::abs(shortfall) > distance)) != 0;
  }
};

// One pass of coordinate descent, from the point that lies `momentum` times the last change ahead.
struct Sweep {
  static constexpr std::size_t kBlock = 8;

  struct Totals {
    double movement = 0;      // the sum of the squared steps
    double coefficients = 0;  // their sum afterwards
    double hinge_gap = 0;     // of each row as it was met, were the loss the hinge
    double imbalance_change = 0;
    double alignment = 0;     // of the steps with the whole move since the last pass; 0 for the plain hinge
    double squared_norm = 0;  // of the weights afterwards
  };

  const GridFeatures& features;
  const Proximal& proximal;
  std::span<Coordinate> coordinates;
  std::span<const Row> blocks;  // of kBlock coordinates, in the order to visit them
  std::span<double> weights;
  std::span<double> previous_weights;
  double momentum;
  double offset;
  double stiffness;  // the offset moves by this times the change in sum y v; 0 if there is none

  [[nodiscard]] Totals run() const;
};

}  // namespace svmrates
