#pragma once

#include <span>

#include "svmrates/svm/dual/problem.hpp"
#include "svmrates/svm/grid/node_store.hpp"

namespace svmrates {

// The sparse matrix F with Q = F F'. Row i is y_i times the features of point i, which are never stored but
// rebuilt from its record: the scale, a ratio for each axis, and the handle of its window.
struct GridFeatures {
  const Stencil* stencil = nullptr;
  const Windows* windows = nullptr;
  std::vector<double> records = {};

  [[nodiscard]] std::size_t stride() const { return static_cast<std::size_t>(stencil->dimension) + 2; }
  [[nodiscard]] std::size_t size() const { return records.size() / stride(); }
  [[nodiscard]] const double* record(std::size_t row) const { return &records[row * stride()]; }
  [[nodiscard]] std::size_t handle(std::size_t row) const {
    return static_cast<std::int64_t>(record(row)[stride() - 1]);
  }
  [[nodiscard]] int label(std::size_t row) const { return record(row)[0] > 0 ? 1 : -1; }
  // Some of the rows.
  [[nodiscard]] GridFeatures select(std::span<const Row> rows) const;

  // values = F weights, for the rows from `first` on.
  void gather(const double* weights, std::span<double> values, std::size_t first = 0) const;
  // weights += F' coefficients, likewise.
  void scatter(std::span<const double> coefficients, double* weights, std::size_t first = 0) const;
};

}  // namespace svmrates
