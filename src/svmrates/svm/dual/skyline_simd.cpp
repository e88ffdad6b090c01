#include <algorithm>
#include <array>
#include <cmath>

#include "svmrates/svm/dual/skyline.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/dual/skyline_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "svmrates/svm/simd/quad-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

// Panels eliminated together, so that each earlier panel is fetched once for all of them.
constexpr std::size_t kPanelGroup = 8;
constexpr double kLostPivot = 1e-15;  // of its diagonal entry: no more than the rounding of the elimination

struct Tile {
  Quad columns[4];
};

// Tile (panel, other) less the products of the factor's entries to its left.
HWY_INLINE Tile reduced_tile(const Skyline& matrix, std::size_t panel, std::size_t other) {
  const std::size_t first = matrix.first_column(panel);
  const double* mine = matrix.column(panel, first);
  const double* theirs = matrix.column(other, first);
  Tile even{};
  Tile odd{};
  for (std::size_t k = first; k < 4 * other; k += 2, mine += 8, theirs += 8) {
    for (int c = 0; c < 4; ++c) even.columns[c] += load(mine) * theirs[c];
    for (int c = 0; c < 4; ++c) odd.columns[c] += load(mine + 4) * theirs[4 + c];
  }
  for (int c = 0; c < 4; ++c) even.columns[c] = load(mine + 4 * c) - (even.columns[c] + odd.columns[c]);
  return even;
}

HWY_INLINE void eliminate_tile(Skyline& matrix, std::size_t panel, std::size_t other) {
  Tile tile = reduced_tile(matrix, panel, other);
  const double* pivots = matrix.column(other, 4 * other);
  double* target = matrix.column(panel, 4 * other);
  for (int c = 0; c < 4; ++c) {
    for (int k = 0; k < c; ++k) tile.columns[c] -= tile.columns[k] * pivots[4 * k + c];
    tile.columns[c] *= pivots[5 * c];
    store(target + 4 * c, tile.columns[c]);
  }
}

HWY_INLINE void factorise_diagonal_tile(Skyline& matrix, std::size_t panel) {
  Tile tile = reduced_tile(matrix, panel, panel);
  double* target = matrix.column(panel, 4 * panel);
#pragma GCC unroll 4
  for (int c = 0; c < 4; ++c) {
    const double pivot = tile.columns[c][c];
    const double inverse = pivot > kLostPivot * target[5 * c] ? 1 / pivot : 0;
    for (int k = c + 1; k < 4; ++k) tile.columns[k] -= tile.columns[c] * (tile.columns[c][k] * inverse);
    const double root = std::sqrt(inverse);
    store(target + 4 * c, tile.columns[c] * root);
    target[5 * c] = root;
  }
}

void factorise_skyline(Skyline& matrix) {
  const std::size_t panels = matrix.size() / 4;
  for (std::size_t begin = 0; begin < panels; begin += kPanelGroup) {
    const std::size_t end = std::min(begin + kPanelGroup, panels);
    for (std::size_t other = matrix.first_column(begin) / 4; other < end; ++other) {
      if (other >= begin) factorise_diagonal_tile(matrix, other);
      for (std::size_t panel = std::max(begin, other + 1); panel < end; ++panel) {
        if (matrix.first_column(panel) <= 4 * other) eliminate_tile(matrix, panel, other);
      }
    }
  }
}

// The panel's columns left of `end`, times x.
HWY_INLINE Quad panel_times(const Skyline& matrix, std::size_t panel, std::size_t end, const double* x) {
  const double* entries = matrix.column(panel, matrix.first_column(panel));
  Tile sums{};
  for (std::size_t k = matrix.first_column(panel); k < end; k += 4, entries += 16) {
    for (int c = 0; c < 4; ++c) sums.columns[c] += load(entries + 4 * c) * x[k + c];
  }
  return (sums.columns[0] + sums.columns[1]) + (sums.columns[2] + sums.columns[3]);
}

// Adds the transpose of the panel's part left of the diagonal tile, times x.
HWY_INLINE void add_transposed(const Skyline& matrix, std::size_t panel, Quad x, double* to) {
  const double* entries = matrix.column(panel, matrix.first_column(panel));
  for (std::size_t k = matrix.first_column(panel); k < 4 * panel; k += 4, entries += 16) {
    const Quad a = load(entries) * x;
    const Quad b = load(entries + 4) * x;
    const Quad c = load(entries + 8) * x;
    const Quad d = load(entries + 12) * x;
    const Quad ab = __builtin_shufflevector(a, b, 0, 4, 2, 6) + __builtin_shufflevector(a, b, 1, 5, 3, 7);
    const Quad cd = __builtin_shufflevector(c, d, 0, 4, 2, 6) + __builtin_shufflevector(c, d, 1, 5, 3, 7);
    add_to(to + k, __builtin_shufflevector(ab, cd, 0, 1, 4, 5) + __builtin_shufflevector(ab, cd, 2, 3, 6, 7));
  }
}

void multiply_skyline(const Skyline& matrix, const double* x, double* product) {
  for (std::size_t panel = 0; panel < matrix.size() / 4; ++panel) {
    store(product + 4 * panel, panel_times(matrix, panel, 4 * panel + 4, x));
    add_transposed(matrix, panel, load(x + 4 * panel), product);
  }
}

void solve_skyline(const Skyline& matrix, double* x) {
  const std::size_t panels = matrix.size() / 4;
  for (std::size_t panel = 0; panel < panels; ++panel) {
    const double* l = matrix.column(panel, 4 * panel);
    double* z = x + 4 * panel;
    const Quad r = load(z) - panel_times(matrix, panel, 4 * panel, x);
    z[0] = r[0] * l[0];
    z[1] = (r[1] - l[1] * z[0]) * l[5];
    z[2] = (r[2] - l[2] * z[0] - l[6] * z[1]) * l[10];
    z[3] = (r[3] - l[3] * z[0] - l[7] * z[1] - l[11] * z[2]) * l[15];
  }
  for (std::size_t panel = panels; panel-- > 0;) {
    const double* l = matrix.column(panel, 4 * panel);
    double* z = x + 4 * panel;
    z[3] = z[3] * l[15];
    z[2] = (z[2] - l[11] * z[3]) * l[10];
    z[1] = (z[1] - l[7] * z[3] - l[6] * z[2]) * l[5];
    z[0] = (z[0] - l[3] * z[3] - l[2] * z[2] - l[1] * z[1]) * l[0];
    add_transposed(matrix, panel, -Quad{z[0], z[1], z[2], z[3]}, x);
  }
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace svmrates {

HWY_EXPORT(factorise_skyline);
HWY_EXPORT(multiply_skyline);
HWY_EXPORT(solve_skyline);

Skyline::Skyline(std::span<const std::size_t> first_columns) {
  std::size_t entries = 0;
  for (std::size_t row = 0; row < first_columns.size(); row += kPanel) {
    first_.push_back(first_columns[row] / kPanel * kPanel);
    start_.push_back(entries);
    entries += (row + kPanel - first_.back()) * kPanel;
  }
  values_.resize(entries);
}

void Skyline::set_identity() {
  std::fill(values_.begin(), values_.end(), 0.0);
  for (std::size_t row = 0; row < size(); ++row) (*this)(row, row) = 1;
}

void Skyline::multiply(const double* x, double* product) const {
  HWY_DYNAMIC_DISPATCH(multiply_skyline)(*this, x, product);
}

void Skyline::factorise() { HWY_DYNAMIC_DISPATCH(factorise_skyline)(*this); }

void Skyline::solve(double* x) const { HWY_DYNAMIC_DISPATCH(solve_skyline)(*this, x); }

}  // namespace svmrates
#endif
