#pragma once

#include <array>

#include "svmrates/core/decision_function.hpp"
#include "svmrates/svm/exact/kernel_columns.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {

// f(x) = offset + sum_j weights_j k(x, column j).
class KernelExpansion final : public DecisionFunction {
 public:
  KernelExpansion(KernelColumns columns, std::vector<double> weights, double offset, std::optional<double> length_scale)
      : columns_(std::move(columns)), weights_(std::move(weights)), offset_(offset), length_scale_(length_scale) {
    weights_.resize(columns_.padded_size());
  }

  [[nodiscard]] std::vector<double> evaluate(const Points& points) const override {
    std::vector<double> values(points.size(), offset_);
    std::array<double, 256> row;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const KernelColumns::Range range = columns_.within_reach(points[i]);
      for (std::size_t first = range.begin; first < range.end; first += row.size()) {
        const KernelColumns::Range part{first, std::min(first + row.size(), range.end)};
        columns_.compute(points[i], part, row.data());
        values[i] += inner_product({row.data(), part.size()}, &weights_[first]);
      }
    }
    return values;
  }

  [[nodiscard]] std::optional<double> length_scale() const override { return length_scale_; }

 private:
  KernelColumns columns_;
  std::vector<double> weights_;
  double offset_;
  std::optional<double> length_scale_;
};

}  // namespace svmrates
