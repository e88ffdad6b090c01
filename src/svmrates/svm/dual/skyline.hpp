#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace svmrates {

// The lower triangle of a symmetric matrix, each row from its first non-zero on, so that it serves banded and dense
// matrices alike. Rows are stored in panels of four, column after column. Vectors are padded to whole panels.
class Skyline {
 public:
  static constexpr std::size_t kPanel = 4;
  [[nodiscard]] static std::size_t padded(std::size_t size) { return (size + kPanel - 1) / kPanel * kPanel; }

  // A zero matrix, from the first non-zero column of each row. These must not descend.
  explicit Skyline(std::span<const std::size_t> first_columns);

  [[nodiscard]] std::size_t size() const { return first_.size() * kPanel; }
  [[nodiscard]] std::size_t first_column(std::size_t panel) const { return first_[panel]; }
  // The four entries of a panel in one column.
  [[nodiscard]] double* column(std::size_t panel, std::size_t index) { return &values_[position(panel, index)]; }
  [[nodiscard]] const double* column(std::size_t panel, std::size_t index) const {
    return &values_[position(panel, index)];
  }
  [[nodiscard]] double& operator()(std::size_t row, std::size_t index) {
    return column(row / kPanel, index)[row % kPanel];
  }

  void set_identity();
  // Needs both triangles of the 4 x 4 tiles on the diagonal.
  void multiply(const double* x, double* product) const;
  // Becomes its Cholesky factor, with the diagonal inverted. A pivot lost to rounding drops its unknown.
  void factorise();
  // After factorise(): replaces the right-hand side by the solution.
  void solve(double* x) const;

 private:
  [[nodiscard]] std::size_t position(std::size_t panel, std::size_t index) const {
    return start_[panel] + (index - first_[panel]) * kPanel;
  }

  std::vector<std::size_t> first_;
  std::vector<std::size_t> start_;
  std::vector<double> values_;
};

}  // namespace svmrates
