#include "svmrates/svm/dual/matrix_system.hpp"

#include <cmath>

namespace svmrates {
namespace {

// Of the diagonal. Products of smaller entries would be subnormal, and so very slow.
constexpr double kNegligibleEntry = 1e-25;

}  // namespace

MatrixSystem::MatrixSystem(std::span<const std::size_t> first_columns,
                           const std::function<void(std::size_t, std::span<double>)>& fill)
    : matrix_(first_columns), factor_({}), input_(matrix_.size()), output_(matrix_.size()) {
  for (std::size_t i = 0; i < first_columns.size(); ++i) {
    const std::size_t first = first_columns[i];
    const std::span<double> entries(output_.data(), i + 1 - first);
    fill(i, entries);
    const double negligible = kNegligibleEntry * entries.back();
    for (std::size_t j = first; j <= i; ++j) {
      matrix_(i, j) = std::abs(entries[j - first]) < negligible ? 0 : entries[j - first];
      if (j / Skyline::kPanel == i / Skyline::kPanel) matrix_(j, i) = matrix_(i, j);
    }
  }
}

void MatrixSystem::multiply(std::span<const double> x, std::span<double> product) {
  std::copy(x.begin(), x.end(), input_.begin());
  matrix_.multiply(input_.data(), output_.data());
  std::copy_n(output_.begin(), product.size(), product.begin());
}

void MatrixSystem::factorise(std::span<const double> shifts) {
  factor_ = matrix_;
  for (std::size_t i = 0; i < shifts.size(); ++i) factor_(i, i) += shifts[i];
  factor_.factorise();
}

void MatrixSystem::solve(std::span<const double> /*shifts*/, std::span<double> x, std::span<double> product) {
  std::copy(x.begin(), x.end(), input_.begin());
  factor_.solve(input_.data());
  std::copy_n(input_.begin(), x.size(), x.begin());
  multiply(x, product);
}

}  // namespace svmrates
