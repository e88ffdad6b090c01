#include <cmath>

#include "svmrates/svm/grid/features.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/grid/features_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "svmrates/svm/grid/taps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

template <int kQuads>
struct Gather {
  template <bool kLine>
  static void over(const GridFeatures& features, const double* weights, std::span<double> values, std::size_t first) {
    const double* record = features.record(first);
    for (double& value : values) {
      value = Taps<kQuads, kLine>(features, record).dot(weights);
      record += features.stride();
    }
  }

  static void run(const GridFeatures& features, const double* weights, std::span<double> values, std::size_t first) {
    (features.stencil->dimension == 1 ? over<true> : over<false>)(features, weights, values, first);
  }
};

template <int kQuads>
struct Scatter {
  // Sums each cell's points in registers: a load that overlaps two recent stores has to wait for both.
  static void along_line(const GridFeatures& features, std::span<const double> coefficients, double* weights,
                         const double* record) {
    for (std::size_t i = 0; i < coefficients.size();) {
      const double handle = record[2];
      Quad sums[kQuads] = {};
      for (; i < coefficients.size() && record[2] == handle; ++i, record += 3) {
        const Powers<kQuads> powers(coefficients[i] * record[0], record[1]);
        for (int q = 0; q < kQuads; ++q) sums[q] += powers.quads[q];
      }
      double* window = weights + static_cast<std::ptrdiff_t>(handle);
      for (int q = 0; q < kQuads; ++q) add_to(window + 4 * q, sums[q] * load(&features.stencil->envelope[4 * q]));
    }
  }

  static void run(const GridFeatures& features, std::span<const double> coefficients, double* weights,
                  std::size_t first) {
    if (features.stencil->dimension == 1) return along_line(features, coefficients, weights, features.record(first));
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
      if (coefficients[i] != 0) Taps<kQuads, false>(features, features.record(first + i)).add(coefficients[i], weights);
    }
  }
};

struct SweepTask {
  const GridFeatures& features;
  const Proximal& proximal;
  std::span<Coordinate> coordinates;
  std::span<const Row> blocks;
  double* weights;
  MovingOffset& offset;

  [[nodiscard]] HWY_INLINE std::span<Coordinate> block(std::size_t turn) const {
    const std::size_t first = blocks[std::min(turn, blocks.size() - 1)] * GridFeatures::kBlock;
    return coordinates.subspan(first, std::min(GridFeatures::kBlock, coordinates.size() - first));
  }
};

template <int kQuads>
struct Sweep {
  template <bool kLine>
  static double over(const SweepTask& task) {
    const double* records = task.features.records.data();
    const std::size_t stride = task.features.stride();
    const double stiffness = task.offset.stiffness;
    const double inverse_diagonal = 1 / (1 + stiffness);
    const bool is_large = task.features.size() > 8192;
    double movement = 0;
    for (std::size_t turn = 0; turn < task.blocks.size(); ++turn) {
      if (is_large) {
        const std::span<Coordinate> later = task.block(turn + 4);
        for (std::size_t k = 0; k < later.size(); k += 2) __builtin_prefetch(&later[k]);
        for (const Coordinate& next : task.block(turn + 2)) {
          __builtin_prefetch(records + next.row * stride);
          __builtin_prefetch(records + next.row * stride + stride - 1);
        }
      }
      for (Coordinate& coordinate : task.block(turn)) {
        const double* record = records + coordinate.row * stride;
        const Taps<kQuads, kLine> taps(task.features, record);
        double margin = taps.dot(task.weights);
        if (stiffness > 0) margin += std::copysign(1.0, record[0]) * task.offset.value;
        const double next = task.proximal.step(coordinate.cost, coordinate.coefficient, margin, inverse_diagonal);
        const double step = next - coordinate.coefficient;
        coordinate.coefficient = next;
        coordinate.shortfall = static_cast<float>(1 - margin);
        // On a line the update costs less than a mispredicted branch.
        if (kLine || step != 0) taps.add(step, task.weights);
        if (stiffness > 0) task.offset.value += std::copysign(stiffness, record[0]) * step;
        movement += step * step;
      }
    }
    return movement;
  }

  static double run(const SweepTask& task) {
    return task.features.stencil->dimension == 1 ? over<true>(task) : over<false>(task);
  }
};

void gather_rows(const GridFeatures& features, const double* weights, std::span<double> values, std::size_t first) {
  for_width<Gather>(features.stencil->width, features, weights, values, first);
}

void scatter_rows(const GridFeatures& features, std::span<const double> coefficients, double* weights,
                  std::size_t first) {
  for_width<Scatter>(features.stencil->width, features, coefficients, weights, first);
}

double sweep_rows(const GridFeatures& features, const Proximal& proximal, std::span<Coordinate> coordinates,
                  std::span<const Row> blocks, double* weights, MovingOffset& offset) {
  return for_width<Sweep>(features.stencil->width, SweepTask{features, proximal, coordinates, blocks, weights, offset});
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace svmrates {

HWY_EXPORT(gather_rows);
HWY_EXPORT(scatter_rows);
HWY_EXPORT(sweep_rows);

GridFeatures GridFeatures::select(std::span<const Row> rows) const {
  GridFeatures selected{stencil, windows, std::vector<double>(rows.size() * stride())};
  for (std::size_t k = 0; k < rows.size(); ++k) std::copy_n(record(rows[k]), stride(), &selected.records[k * stride()]);
  return selected;
}

void GridFeatures::gather(const double* weights, std::span<double> values, std::size_t first) const {
  HWY_DYNAMIC_DISPATCH(gather_rows)(*this, weights, values, first);
}

void GridFeatures::scatter(std::span<const double> coefficients, double* weights, std::size_t first) const {
  HWY_DYNAMIC_DISPATCH(scatter_rows)(*this, coefficients, weights, first);
}

double GridFeatures::sweep(const Proximal& proximal, std::span<Coordinate> coordinates, std::span<const Row> blocks,
                           double* weights, MovingOffset& offset) const {
  return HWY_DYNAMIC_DISPATCH(sweep_rows)(*this, proximal, coordinates, blocks, weights, offset);
}

}  // namespace svmrates
#endif
