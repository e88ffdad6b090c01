#include "svmrates/svm/primal/row_space.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <limits>
#include <utility>

namespace svmrates::primal {
namespace {

// A column with less than this share of its length left depends on the others. It is above what Gram-Schmidt leaves of
// a dependent column, and below the rounding of the data, which are doubles.
constexpr Real kDependentShare = 256 * std::numeric_limits<Real>::epsilon();

}  // namespace

// Gram-Schmidt, the longest remainder first. Unlike a pivoted QR, it judges each column by its own length, since
// columns may differ by any factor.
RowSpace::RowSpace(const Matrix& features, bool has_offset) : origin_(Vector::Zero(features.cols())) {
  const Vector row_lengths = features.rowwise().norm();
  if (has_offset)
    origin_ = features.row(std::min_element(row_lengths.begin(), row_lengths.end()) - row_lengths.begin());
  // Rows of one length, or a far point would make all columns look alike.
  const Vector row_scales = (row_lengths.array() > 0).select(row_lengths.cwiseInverse(), 0);
  const Vector lengths = (row_scales.asDiagonal() * features).colwise().norm();
  Matrix left = row_scales.asDiagonal() * (features.rowwise() - origin_.transpose());
  Vector remainders = left.colwise().norm();
  Matrix projections = Matrix::Zero(std::min(left.rows(), left.cols()), left.cols());
  Eigen::Index rank = 0;
  for (Eigen::Index pivot = 0; rank < projections.rows() && remainders.maxCoeff(&pivot) > 0; ++rank) {
    basis_.push_back(pivot);
    const Vector direction = left.col(pivot) / remainders[pivot];
    projections(rank, pivot) = std::exchange(remainders[pivot], 0);
    for (Eigen::Index j = 0; j < left.cols(); ++j) {
      if (remainders[j] == 0) continue;
      projections(rank, j) = direction.dot(left.col(j));
      left.col(j) -= projections(rank, j) * direction;
      const Real remainder = left.col(j).norm();
      remainders[j] = remainder > kDependentShare * lengths[j] ? remainder : 0;
    }
  }
  if (rank == left.cols() || rank == 0) return;
  mixture_ = projections.topRows(rank);
  const Matrix triangle = mixture_(Eigen::indexing::all, basis_);
  triangle.triangularView<Eigen::Upper>().solveInPlace(mixture_);
  mixture_(Eigen::indexing::all, basis_) = Matrix::Identity(rank, rank);
  factor_ = Matrix(mixture_ * mixture_.transpose()).llt().matrixL();
}

Matrix RowSpace::reduce(const Matrix& features) const {
  Matrix differences = features.rowwise() - origin_.transpose();
  if (mixture_.size() == 0) return differences;
  return Matrix(differences(Eigen::indexing::all, basis_)) * factor_;
}

Vector RowSpace::weights(const Vector& coordinates) const {
  if (mixture_.size() == 0) return coordinates;
  return mixture_.transpose() * factor_.transpose().triangularView<Eigen::Upper>().solve(coordinates);
}

}  // namespace svmrates::primal
