#pragma once

#include <functional>

#include "svmrates/svm/dual/gram.hpp"
#include "svmrates/svm/dual/skyline.hpp"

namespace svmrates {

// Q as an explicit matrix.
class MatrixSystem final : public LinearSystem {
 public:
  // Two copies of this many entries take 256 MB.
  static constexpr double kMostEntries = 1 << 24;

  // The rows of a dense system, when there are too many to take them all.
  static constexpr std::size_t kWorkingRows = 3000;
  // Coordinate descent gets the time of this many Newton steps first.
  static constexpr double kStepsOfDescent = 8;

  // The time of a Newton step with this many rows and this many entries left of the diagonal in each.
  [[nodiscard]] static double nanoseconds(double rows, double band) { return rows * (60 + band * (4 + band / 12)); }

  // `fill(i, entries)` gives row i from column first_columns[i] to the diagonal.
  MatrixSystem(std::span<const std::size_t> first_columns,
               const std::function<void(std::size_t, std::span<double>)>& fill);

  void multiply(std::span<const double> x, std::span<double> product) override;
  void factorise(std::span<const double> shifts) override;
  void solve(std::span<const double> shifts, std::span<double> x, std::span<double> product) override;

 private:
  Skyline matrix_;
  Skyline factor_;
  std::vector<double> input_;
  std::vector<double> output_;
};

}  // namespace svmrates
