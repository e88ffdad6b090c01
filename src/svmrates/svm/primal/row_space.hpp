#pragma once

#include "svmrates/svm/primal/monomials.hpp"

namespace svmrates::primal {

// Orthonormal coordinates t on the span of a sample's feature vectors, in which the best weights lie. There are at most
// n of them, and no direction is left in which rounding could add to |w| without moving a margin.
class RowSpace {
 public:
  // One row for each point. With an offset the span is that of their differences from one of them, the origin, so that
  // no weights can stand in for the offset.
  RowSpace(const Matrix& features, bool has_offset);

  [[nodiscard]] const Vector& origin() const { return origin_; }
  // The features less the origin, in these coordinates.
  [[nodiscard]] Matrix reduce(const Matrix& features) const;
  [[nodiscard]] Vector weights(const Vector& coordinates) const;

 private:
  Vector origin_;
  // With features = features(:, basis) M and M M' = L L', the weights are M' L'^-1 t.
  std::vector<Eigen::Index> basis_;
  Matrix mixture_;  // M; empty if the features are independent, and so their own coordinates
  Matrix factor_;   // L
};

}  // namespace svmrates::primal
