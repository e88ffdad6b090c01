#include "svmrates/svm/grid/line_system.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/grid/line_system_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "svmrates/svm/grid/taps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

// A cell adds  envelope_j envelope_k sum_i D_i scale_i^2 ratio_i^(j+k)  to entry (j, k) of its window. The sum depends
// on j + k alone, so a point costs two windows' worth of work and not a window squared.
template <int kQuads>
struct AddNormalMatrix {
  static constexpr std::size_t kWidth = 4 * kQuads;
  static constexpr std::size_t kPad = 4;  // zeros on both sides, for panels that overhang the window

  static void run(const GridFeatures& features, std::span<const double> shifts, Skyline& matrix) {
    double envelope[kWidth + 2 * kPad] = {};
    double moments[2 * kWidth + 2 * kPad] = {};
    std::copy_n(features.stencil->envelope.begin(), kWidth, envelope + kPad);
    const double* record = features.records.data();
    for (std::size_t i = 0; i < shifts.size();) {
      const double handle = record[2];
      Quad sums[2 * kQuads] = {};
      for (; i < shifts.size() && record[2] == handle; ++i, record += 3) {
        const Powers<2 * kQuads> powers(record[0] * record[0] / shifts[i], record[1]);
        for (int q = 0; q < 2 * kQuads; ++q) sums[q] += powers.quads[q];
      }
      for (int q = 0; q < 2 * kQuads; ++q) store(moments + kPad + 4 * q, sums[q]);
      add_cell(static_cast<std::ptrdiff_t>(handle), envelope + kPad, moments + kPad, matrix);
    }
  }

  HWY_INLINE static void add_cell(std::ptrdiff_t first, const double* envelope, const double* moments,
                                  Skyline& matrix) {
    constexpr auto kEnd = static_cast<std::ptrdiff_t>(kWidth);
    for (std::ptrdiff_t j = -(first % 4); j < kEnd; j += 4) {
      const Quad row_envelope = load(envelope + j);
      double* entries = matrix.column((first + j) / 4, first);
      for (std::ptrdiff_t k = 0; k < std::min(j + 4, kEnd); ++k) {
        add_to(entries + 4 * k, row_envelope * envelope[k] * load(moments + j + k));
      }
    }
  }
};

void add_normal_matrix(const GridFeatures& features, std::span<const double> shifts, Skyline& matrix) {
  for_width<AddNormalMatrix>(features.stencil->width, features, shifts, matrix);
}

void solve_through_nodes(const GridFeatures& features, const Skyline& factor, std::span<const double> shifts,
                         std::span<double> x, std::span<double> product, double* weights) {
#pragma omp simd
  for (std::size_t i = 0; i < x.size(); ++i) product[i] = x[i] / shifts[i];
  features.scatter(product, weights);
  factor.solve(weights);
  features.gather(weights, product);
#pragma omp simd
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = (x[i] - product[i]) / shifts[i];
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace svmrates {
namespace {

// Renumbers the windows to leave out the nodes that none touches, and gives each node's first neighbour.
std::vector<std::size_t> close_gaps(GridFeatures& features) {
  const auto width = static_cast<std::size_t>(features.stencil->width);
  std::vector<std::size_t> first_columns;
  for (std::size_t i = 0, last = features.handle(0), place = 0; i < features.size(); ++i) {
    place += std::min(features.handle(i) - last, width);
    last = features.handle(i);
    features.records[3 * i + 2] = static_cast<double>(place);
    first_columns.resize(place + width, place);
  }
  return first_columns;
}

}  // namespace

HWY_EXPORT(add_normal_matrix);
HWY_EXPORT(solve_through_nodes);

LineSystem::LineSystem(GridFeatures features)
    : features_(std::move(features)), normal_matrix_(close_gaps(features_)), weights_(normal_matrix_.size()) {}

void LineSystem::multiply(std::span<const double> x, std::span<double> product) {
  std::fill(weights_.begin(), weights_.end(), 0.0);
  features_.scatter(x, weights_.data());
  features_.gather(weights_.data(), product);
}

void LineSystem::factorise(std::span<const double> shifts) {
  normal_matrix_.set_identity();
  HWY_DYNAMIC_DISPATCH(add_normal_matrix)(features_, shifts, normal_matrix_);
  normal_matrix_.factorise();
}

void LineSystem::solve(std::span<const double> shifts, std::span<double> x, std::span<double> product) {
  std::fill(weights_.begin(), weights_.end(), 0.0);
  HWY_DYNAMIC_DISPATCH(solve_through_nodes)(features_, normal_matrix_, shifts, x, product, weights_.data());
}

}  // namespace svmrates
#endif
