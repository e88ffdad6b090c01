#include "svmrates/svm/grid/line_system.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/grid/line_system_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "svmrates/svm/grid/taps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

// Zeros before and after each group's taps, for panels of the normal matrix that overhang its window.
constexpr std::size_t kTapsPadding = 4;

template <int kQuads>
HWY_INLINE const double* taps_of(const LineSystem::Rows& rows, std::size_t group) {
  return &rows.taps[group * (4 * kQuads + kTapsPadding) + kTapsPadding];
}

template <int kQuads>
struct AverageFeatures {
  static void run(const GridFeatures& features, std::span<const Group> groups, std::span<const double> costs,
                  std::vector<double>& taps) {
    taps.resize(groups.size() * (4 * kQuads + kTapsPadding) + kTapsPadding);
    double* to = taps.data() + kTapsPadding;
    for (const Group group : groups) {
      Quad sums[kQuads] = {};
      double total = 0;
      for (Row i = group.begin; i < group.end; ++i) {
        const Powers<kQuads> powers(costs[i] * features.records[3 * i], features.records[3 * i + 1]);
        for (int q = 0; q < kQuads; ++q) sums[q] += powers.quads[q];
        total += costs[i];
      }
      for (int q = 0; q < kQuads; ++q)
        store(to + 4 * q, sums[q] * (1 / total) * load(&features.stencil->envelope[4 * q]));
      to += 4 * kQuads + kTapsPadding;
    }
  }
};

template <int kQuads>
struct AddNormalMatrix {
  static void run(const LineSystem::Rows& rows, std::span<const double> shifts, Skyline& matrix) {
    for (std::size_t g = 0; g < shifts.size(); ++g) {
      const double* taps = taps_of<kQuads>(rows, g);
      const std::size_t first = rows.first[g];
      const double weight = 1 / shifts[g];
#pragma GCC unroll 8
      for (int panel = 0; panel <= kQuads; ++panel) {
        if (panel == kQuads && first % 4 == 0) break;
        const Quad scaled = weight * load(taps + 4 * panel - first % 4);
        double* entries = matrix.column(first / 4 + panel, first);
        for (int k = 0; k < 4 * panel; ++k) add_to(entries + 4 * k, scaled * taps[k]);
        const int end = panel < kQuads ? 4 * panel + 4 - static_cast<int>(first % 4) : 0;
        for (int k = 4 * panel; k < end; ++k) add_to(entries + 4 * k, scaled * taps[k]);
      }
    }
  }
};

// product = F M^-1 F' x, where `factor` is that of M, or null for the identity. x and product may be the same.
template <int kQuads>
struct ThroughNodes {
  static void run(const LineSystem::Rows& rows, const Skyline* factor, const double* x, double* product,
                  std::vector<double>& weights) {
    const std::size_t count = rows.first.size();
    std::fill(weights.begin(), weights.end(), 0.0);
    for (std::size_t g = 0; g < count; ++g) {
      // Whole panels, since a load that overlaps two recent stores has to wait for both.
      const std::size_t overhang = rows.first[g] % 4;
      const double* taps = taps_of<kQuads>(rows, g) - overhang;
      double* window = &weights[rows.first[g] - overhang];
      const double coefficient = x[g];
      for (int q = 0; q <= kQuads; ++q) add_to(window + 4 * q, coefficient * load(taps + 4 * q));
    }
    if (factor != nullptr) factor->solve(weights.data());
    for (std::size_t g = 0; g < count; ++g) {
      Quad total{};
      for (int q = 0; q < kQuads; ++q)
        total += load(taps_of<kQuads>(rows, g) + 4 * q) * load(&weights[rows.first[g] + 4 * q]);
      product[g] = sum(total);
    }
  }
};

void average_features(const GridFeatures& features, std::span<const Group> groups, std::span<const double> costs,
                      std::vector<double>& taps) {
  for_width<AverageFeatures>(features.stencil->width, features, groups, costs, taps);
}

void add_normal_matrix(const LineSystem::Rows& rows, std::span<const double> shifts, Skyline& matrix) {
  for_width<AddNormalMatrix>(rows.width, rows, shifts, matrix);
}

void through_nodes(const LineSystem::Rows& rows, const Skyline* factor, const double* x, double* product,
                   std::vector<double>& weights) {
  for_width<ThroughNodes>(rows.width, rows, factor, x, product, weights);
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace svmrates {
namespace {

// Numbers the nodes that the groups touch, and gives each node's first neighbour.
std::vector<std::size_t> number_nodes(const GridFeatures& features, std::span<const Group> groups,
                                      LineSystem::Rows& rows) {
  const auto width = static_cast<std::size_t>(rows.width);
  std::vector<std::size_t> first_columns;
  std::size_t place = 0;
  std::size_t last = features.handle(groups.front().begin);
  for (const Group group : groups) {
    place += std::min(features.handle(group.begin) - last, width);
    last = features.handle(group.begin);
    rows.first.push_back(static_cast<std::uint32_t>(place));
    first_columns.resize(place + width, place);
  }
  return first_columns;
}

}  // namespace

HWY_EXPORT(average_features);
HWY_EXPORT(add_normal_matrix);
HWY_EXPORT(through_nodes);

LineSystem::LineSystem(const GridFeatures& features, std::span<const Group> groups, std::span<const double> costs)
    : rows_{.width = features.stencil->width},
      normal_matrix_(number_nodes(features, groups, rows_)),
      weights_(normal_matrix_.size() + Skyline::kPanel) {
  HWY_DYNAMIC_DISPATCH(average_features)(features, groups, costs, rows_.taps);
}

void LineSystem::multiply(std::span<const double> x, std::span<double> product) {
  HWY_DYNAMIC_DISPATCH(through_nodes)(rows_, nullptr, x.data(), product.data(), weights_);
}

void LineSystem::factorise(std::span<const double> shifts) {
  normal_matrix_.set_identity();
  HWY_DYNAMIC_DISPATCH(add_normal_matrix)(rows_, shifts, normal_matrix_);
  normal_matrix_.factorise();
}

void LineSystem::solve(std::span<const double> shifts, std::span<double> x, std::span<double> product) {
  for (std::size_t i = 0; i < x.size(); ++i) product[i] = x[i] / shifts[i];
  HWY_DYNAMIC_DISPATCH(through_nodes)(rows_, &normal_matrix_, product.data(), product.data(), weights_);
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = (x[i] - product[i]) / shifts[i];
}

}  // namespace svmrates
#endif
