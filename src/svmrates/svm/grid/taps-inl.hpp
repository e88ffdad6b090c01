// The features of one point in registers. Included once for each instruction set, like quad-inl.hpp.
#if defined(SVMRATES_TAPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SVMRATES_TAPS_INL
#undef SVMRATES_TAPS_INL
#else
#define SVMRATES_TAPS_INL
#endif

#include <type_traits>

#include "svmrates/svm/grid/features.hpp"
#include "svmrates/svm/simd/quad-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

// scale * ratio^j for j < 4 kQuads.
template <int kQuads>
struct Powers {
  HWY_INLINE Powers(double scale, double ratio) {
    const Quad first = splat(ratio);
    const Quad second = first * first;
    const Quad fourth = second * second;
    const Quad eighth = fourth * fourth;
    quads[0] = __builtin_shufflevector(splat(1), first, 0, 5, 2, 7) *
               (__builtin_shufflevector(splat(1), second, 0, 1, 6, 7) * scale);
    quads[1] = quads[0] * fourth;
    for (int q = 2; q < kQuads; ++q) quads[q] = quads[q - 2] * eighth;
  }

  Quad quads[kQuads];
};

// A window of 4 kQuads nodes on each axis. kLine: there is one axis.
template <int kQuads, bool kLine>
class Taps {
 public:
  HWY_INLINE Taps(const GridFeatures& features, const double* record)
      : stencil_(*features.stencil), axes_(kLine ? 1 : stencil_.dimension), last_(record[0], record[axes_]) {
    for (int q = 0; q < kQuads; ++q) last_.quads[q] *= load(&stencil_.envelope[4 * q]);
    start_ = static_cast<std::ptrdiff_t>(record[axes_ + 1]);
    if constexpr (!kLine) {
      lines_ = features.windows->lines.data() + start_ * features.windows->table_step;
      start_ *= features.windows->step;
      for (int axis = 0; axis + 1 < axes_; ++axis) {
        const Powers<kQuads> powers(1, record[axis + 1]);
        for (int q = 0; q < kQuads; ++q) store(&outer_[axis][4 * q], powers.quads[q] * load(&stencil_.envelope[4 * q]));
      }
    }
  }

  [[nodiscard]] HWY_INLINE double dot(const double* weights) const {
    weights += start_;
    Quad total{};
    if constexpr (kLine) {
      total = last_.quads[0] * load(weights);
      for (int q = 1; q < kQuads; ++q) total += last_.quads[q] * load(weights + 4 * q);
    } else {
      const std::uint32_t* line = lines_;
      for (const Stencil::Plane& plane : stencil_.planes) {
        const double* factors = line_factors(plane);
        Quad even[kQuads] = {};
        Quad odd[kQuads] = {};
        // The ball is symmetric, so a plane has an even number of lines.
        for (int l = 0; l < plane.lines; l += 2, line += 2) {
          for (int q = 0; q < kQuads; ++q) even[q] += factors[l] * load(weights + line[0] + 4 * q);
          for (int q = 0; q < kQuads; ++q) odd[q] += factors[l + 1] * load(weights + line[1] + 4 * q);
        }
        Quad in_plane = (even[0] + odd[0]) * last_.quads[0];
        for (int q = 1; q < kQuads; ++q) in_plane += (even[q] + odd[q]) * last_.quads[q];
        total += in_plane * plane_factor(plane);
      }
    }
    return sum(total);
  }

  HWY_INLINE void add(double coefficient, double* weights) const {
    weights += start_;
    if constexpr (kLine) {
      for (int q = 0; q < kQuads; ++q) add_to(weights + 4 * q, coefficient * last_.quads[q]);
    } else {
      const std::uint32_t* line = lines_;
      for (const Stencil::Plane& plane : stencil_.planes) {
        const double* factors = line_factors(plane);
        Quad scaled[kQuads];
        for (int q = 0; q < kQuads; ++q) scaled[q] = coefficient * plane_factor(plane) * last_.quads[q];
        for (int l = 0; l < plane.lines; ++l, ++line) {
          const double factor = factors[l];
          for (int q = 0; q < kQuads; ++q) add_to(weights + *line + 4 * q, factor * scaled[q]);
        }
      }
    }
  }

 private:
  [[nodiscard]] HWY_INLINE const double* line_factors(const Stencil::Plane& plane) const {
    return &outer_[axes_ - 2][plane.first[axes_ - 2]];
  }

  [[nodiscard]] HWY_INLINE double plane_factor(const Stencil::Plane& plane) const {
    if (axes_ == 2) return 1;
    double factor = outer_[0][plane.first[0]];
    if (axes_ > 3) factor *= outer_[1][plane.first[1]];
    if (axes_ > 4) factor *= outer_[2][plane.first[2]];
    return factor;
  }

  const Stencil& stencil_;
  int axes_;
  Powers<kQuads> last_;
  std::ptrdiff_t start_;
  const std::uint32_t* lines_ = nullptr;
  double outer_[kLine ? 1 : kMaxGridDimension - 1][kLine ? 1 : 4 * kQuads];
};

// Calls Job<kQuads>::run for the stencil's width, so that loops over a window unroll.
template <template <int> class Job, int kQuads = 2, class... Arguments>
HWY_INLINE auto for_width(int width, Arguments&&... arguments) {
  if constexpr (4 * kQuads < kMaxTaps) {
    if (width > 4 * kQuads) return for_width<Job, kQuads + 1>(width, arguments...);
  }
  return Job<kQuads>::run(arguments...);
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
