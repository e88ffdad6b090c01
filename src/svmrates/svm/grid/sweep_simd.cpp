#include <cmath>

#include "svmrates/svm/grid/sweep.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/grid/sweep_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "svmrates/svm/grid/taps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

constexpr std::size_t kRowsInCache = 8192;  // more are fetched ahead

HWY_INLINE std::span<Coordinate> block_at(const Sweep& sweep, std::size_t turn) {
  const std::size_t first = sweep.blocks[std::min(turn, sweep.blocks.size() - 1)] * Sweep::kBlock;
  return sweep.coordinates.subspan(first, std::min(Sweep::kBlock, sweep.coordinates.size() - first));
}

HWY_INLINE void fetch_ahead(const Sweep& sweep, std::size_t turn, const double* records, std::size_t stride) {
  const std::span<Coordinate> later = block_at(sweep, turn + 4);
  for (std::size_t k = 0; k < later.size(); k += 2) __builtin_prefetch(&later[k]);
  for (const Coordinate& next : block_at(sweep, turn + 2)) {
    __builtin_prefetch(records + next.row * stride);
    __builtin_prefetch(records + next.row * stride + stride - 1);
  }
}

HWY_INLINE double clamp_without_branches(double value, double high) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<double, 2> tag;
  return hn::GetLane(hn::Min(hn::Max(hn::Set(tag, value), hn::Zero(tag)), hn::Set(tag, high)));
}

template <int kQuads>
struct VisitRows {
  // kPlain: the hinge loss with no offset.
  template <bool kLine, bool kPlain>
  static Sweep::Totals over(const Sweep& sweep) {
    const double* records = sweep.features.records.data();
    const std::size_t stride = kLine ? 3 : sweep.features.stride();
    const double momentum = sweep.momentum;
    const double inverse_diagonal = 1 / (1 + sweep.stiffness);
    const bool is_large = sweep.features.size() > kRowsInCache;
    double* weights = sweep.weights.data();
    Sweep::Totals totals;
    for (std::size_t turn = 0; turn < sweep.blocks.size(); ++turn) {
      if (is_large) fetch_ahead(sweep, turn, records, stride);
      for (Coordinate& at : block_at(sweep, turn)) {
        const double* record = records + at.row * stride;
        const Taps<kQuads, kLine> taps(sweep.features, record);
        const double label = std::copysign(1.0, record[0]);
        const double start = at.coefficient + momentum * (at.coefficient - at.previous);
        double margin = taps.dot(weights);
        if (!kPlain) margin += label * (sweep.offset + sweep.stiffness * totals.imbalance_change);
        const double shortfall = 1 - margin;
        const double next = kPlain ? clamp_without_branches(start + shortfall, at.cost)
                                   : sweep.proximal.step(at.cost, start, margin, inverse_diagonal);
        const double step = next - start;
        // On a line the update costs less than a mispredicted branch.
        if (kLine || step != 0) taps.add(step, weights);
        if (!kPlain) totals.imbalance_change += label * step;
        if (!kPlain) totals.alignment += step * (next - at.coefficient);
        totals.movement += step * step;
        totals.coefficients += next;
        // Twice  c max(s, 0) - v s,  for the shortfall s.
        totals.hinge_gap += at.cost * std::abs(shortfall) + (at.cost - 2 * next) * shortfall;
        at.previous = at.coefficient;
        at.coefficient = next;
        at.shortfall = static_cast<float>(shortfall);
      }
    }
    totals.hinge_gap /= 2;
    return {totals.movement, totals.coefficients, totals.hinge_gap, totals.imbalance_change, totals.alignment};
  }

  static Sweep::Totals run(const Sweep& sweep) {
    const bool is_plain = sweep.proximal.is_hinge() && sweep.stiffness == 0;
    if (sweep.features.stencil->dimension > 1) return is_plain ? over<false, true>(sweep) : over<false, false>(sweep);
    return is_plain ? over<true, true>(sweep) : over<true, false>(sweep);
  }
};

Sweep::Totals run_sweep(const Sweep& sweep) {
  const double momentum = sweep.momentum;
#pragma omp simd
  for (std::size_t j = 0; j < sweep.weights.size(); ++j) {
    const double weight = sweep.weights[j];
    sweep.weights[j] = weight + momentum * (weight - sweep.previous_weights[j]);
    sweep.previous_weights[j] = weight;
  }
  Sweep::Totals totals = for_width<VisitRows>(sweep.features.stencil->width, sweep);
  totals.squared_norm = inner_product(sweep.weights, sweep.weights.data());
  return totals;
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace svmrates {

HWY_EXPORT(run_sweep);

Sweep::Totals Sweep::run() const { return HWY_DYNAMIC_DISPATCH(run_sweep)(*this); }

}  // namespace svmrates
#endif
