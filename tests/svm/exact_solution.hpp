#pragma once

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <optional>
#include <vector>

#include "svmrates/svm/fit.hpp"

// The optimum of a polynomial kernel's problem, from its optimality conditions on the kernel matrix in 100 digits. It
// shares neither features nor algorithm with the solver. A fit only suggests which conditions are active: the result
// must meet them all, and is then the optimum wherever the suggestion came from.
namespace svmrates::testing {

using Wide = boost::multiprecision::cpp_bin_float_100;
using WideRows = std::vector<std::vector<Wide>>;

struct ExactSolution {
  double objective = 0;
  double norm = 0;
  std::size_t support_vectors = 0;
};

// Gaussian elimination; the last column is the right-hand side. Gives nothing if the equations are singular.
inline std::optional<std::vector<Wide>> solve_equations(WideRows rows) {
  const std::size_t size = rows.size();
  for (std::size_t k = 0; k < size; ++k) {
    for (std::size_t i = k + 1; i < size; ++i) {
      if (abs(rows[i][k]) > abs(rows[k][k])) rows[i].swap(rows[k]);
    }
    if (rows[k][k] == 0) return {};
    for (std::size_t i = k + 1; i < size; ++i) {
      if (rows[i][k] == 0) continue;
      const Wide factor = rows[i][k] / rows[k][k];
      for (std::size_t j = k; j <= size; ++j) rows[i][j] -= factor * rows[k][j];
    }
  }
  std::vector<Wide> x(size);
  for (std::size_t k = size; k-- > 0;) {
    for (std::size_t j = k + 1; j < size; ++j) rows[k][size] -= rows[k][j] * x[j];
    x[k] = rows[k][size] / rows[k][k];
  }
  return x;
}

// Row i gives the margin u_i from (v, b).
inline WideRows margin_rows(const Sample& sample, const Kernel::Polynomial& kernel) {
  const std::size_t n = sample.size();
  WideRows rows(n, std::vector<Wide>(n + 1));
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      Wide product = 0;
      for (int a = 0; a < sample.dimension(); ++a) product += Wide(sample.x[i][a]) * sample.x[j][a];
      rows[i][j] = rows[j][i] =
          sample.y[i] * sample.y[j] * pow(kernel.scale * product + kernel.constant, kernel.degree);
    }
    rows[i][n] = sample.y[i];
  }
  return rows;
}

// The conditions are  sum y v = 0 (or b = 0),  and for each point either  u = 1  with v within the kink's slopes, or
// v = -c phi'(u).  That is linearised at the fit's margin, which the solution must then confirm.
inline std::optional<ExactSolution> exact_solution(const Sample& sample, const ModelSpec& spec, double lambda,
                                                   double gamma, const FitResult& suggestion) {
  constexpr double kOnKink = 1e-8;
  constexpr double kSameMargin = 1e-5;
  const std::size_t n = sample.size();
  const Loss& loss = *spec.loss;
  const bool has_kink = loss.value(2) == 0;
  const WideRows to_margins = margin_rows(sample, spec.kernel->as_polynomial(gamma).value());
  std::vector<double> margins = suggestion.function->evaluate(sample.x);
  const auto on_kink = [&](std::size_t i) {
    return has_kink && suggestion.dual_coefficients[i] != 0 && margins[i] > 1 - kOnKink;
  };
  const auto cost = [&](std::size_t i) { return spec.hard_margin ? 1e300 : sample.weight(i) / (2 * lambda); };

  WideRows equations(n + 1, std::vector<Wide>(n + 2));
  for (std::size_t i = 0; i < n; ++i) {
    margins[i] *= sample.y[i];
    const Wide weight = on_kink(i) ? 1 : cost(i) * loss.curvature(margins[i]);
    for (std::size_t j = 0; j <= n; ++j) equations[i][j] = weight * to_margins[i][j];
    equations[i][i] += on_kink(i) ? 0 : 1;
    equations[i][n + 1] = on_kink(i) ? Wide(1) : weight * margins[i] - cost(i) * loss.derivative(margins[i]);
    equations[n][i] = spec.offset ? sample.y[i] : 0;
  }
  equations[n][n] = spec.offset ? 0 : 1;
  // If no condition involves the offset, every one in some interval is optimal.
  if (std::ranges::all_of(equations, [&](const auto& row) { return row[n] == 0; })) {
    Wide imbalance = 0;
    for (std::size_t i = 0; i < n; ++i) imbalance += sample.y[i] * equations[i][n + 1];
    if (abs(imbalance) > 1e-12 * cost(0)) return {};
    equations[n].assign(n + 2, 0);
    equations[n][n] = 1;
    equations[n][n + 1] = suggestion.offset;
  }
  const auto solution = solve_equations(equations);
  if (!solution) return {};

  ExactSolution exact;
  Wide squared_norm = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const Wide& v = (*solution)[i];
    Wide margin = 0;
    for (std::size_t j = 0; j <= n; ++j) margin += to_margins[i][j] * (*solution)[j];
    squared_norm += v * (margin - sample.y[i] * (*solution)[n]);
    if (on_kink(i) && (v < 0 || v > -cost(i) * loss.derivative(1 - kSameMargin))) return {};
    if (!on_kink(i) && abs(margin - margins[i]) > kSameMargin * (1 + abs(margin))) return {};
    if (has_kink && !on_kink(i) && (margin < 1) != (margins[i] < 1)) return {};
    if (!on_kink(i)) exact.objective += sample.weight(i) * loss.value(static_cast<double>(margin));
    exact.support_vectors += !has_kink || on_kink(i) || margin < 1 ? 1 : 0;
  }
  exact.objective += lambda * static_cast<double>(squared_norm);
  exact.norm = std::sqrt(std::max(static_cast<double>(squared_norm), 0.0));
  return exact;
}

}  // namespace svmrates::testing
