#pragma once

#include "svmrates/svm/dual/gram.hpp"
#include "svmrates/svm/dual/skyline.hpp"
#include "svmrates/svm/grid/features.hpp"

namespace svmrates {

// Q = F F' in one dimension. With D the inverse shifts, (Q + 1/D) x = r is solved through the nodes, where the
// matrix is banded:  (I + F'DF) w = F'Dr,  x = D (r - Fw),  Qx = Fw.
class LineSystem final : public LinearSystem {
 public:
  // The time of a Newton step.
  [[nodiscard]] static double nanoseconds(double rows, double nodes, int taps) {
    return rows * (12 + taps) + nodes * 6 * taps;
  }

  // The rows must be in the order of their cells.
  explicit LineSystem(GridFeatures features);

  void multiply(std::span<const double> x, std::span<double> product) override;
  void factorise(std::span<const double> shifts) override;
  void solve(std::span<const double> shifts, std::span<double> x, std::span<double> product) override;

 private:
  GridFeatures features_;
  Skyline normal_matrix_;
  std::vector<double> weights_;
};

}  // namespace svmrates
