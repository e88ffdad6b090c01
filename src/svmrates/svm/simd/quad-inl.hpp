// Four doubles as one value: a register under AVX2, and two under SSE2 or NEON. A *_simd.cpp file includes this once
// for each instruction set, after hwy/foreach_target.h, so the guard toggles.
#if defined(SVMRATES_QUAD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SVMRATES_QUAD_INL
#undef SVMRATES_QUAD_INL
#else
#define SVMRATES_QUAD_INL
#endif

#include <hwy/highway.h>

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

using Quad = double __attribute__((vector_size(32)));

HWY_INLINE Quad load(const double* from) {
  Quad value;
  std::memcpy(&value, from, sizeof value);
  return value;
}
HWY_INLINE void store(double* to, Quad value) {
  // Unlike memcpy, this can alias only doubles. Clang lowers an alignment in a typedef, but not in a `using`.
  typedef double UnalignedQuad __attribute__((vector_size(32), aligned(8)));
  *reinterpret_cast<UnalignedQuad*>(to) = value;
}
HWY_INLINE void add_to(double* to, Quad value) { store(to, load(to) + value); }
HWY_INLINE Quad splat(double value) { return Quad{value, value, value, value}; }
HWY_INLINE Quad larger(Quad a, Quad b) { return a > b ? a : b; }
HWY_INLINE Quad smaller(Quad a, Quad b) { return a < b ? a : b; }
HWY_INLINE double sum(Quad value) { return (value[0] + value[2]) + (value[1] + value[3]); }

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
