#include <cstdint>
#include <numbers>

#include "svmrates/svm/fit.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/simd/vector_math_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "svmrates/svm/simd/quad-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

// exp(x) = 2^k exp(r), with k the whole number nearest x / log 2 and Taylor's series to r^12 for |r| <= 0.35.
// It is most of the exact solver's time. Highway's Exp covers the whole range of doubles, and takes twice as long.
HWY_INLINE Quad exp_of(Quad x) {
  using Bits = std::uint64_t __attribute__((vector_size(32)));
  constexpr double kRounder = 0x1.8p52;  // a sum with this holds k in its last bits
  const Quad rounded = x * std::numbers::log2e + kRounder;
  const Quad k = rounded - kRounder;
  const Quad r = (x - k * 0x1.62e42fee00000p-1) - k * 0x1.a39ef35793c76p-33;  // log 2, in two parts
  const Quad r2 = r * r;
  const Quad even =
      1. / 2 + r2 * (1. / 24 + r2 * (1. / 720 + r2 * (1. / 40320 + r2 * (1. / 3628800 + r2 * (1. / 479001600)))));
  const Quad odd = 1 + r2 * (1. / 6 + r2 * (1. / 120 + r2 * (1. / 5040 + r2 * (1. / 362880 + r2 * (1. / 39916800)))));
  const Bits scaled = reinterpret_cast<Bits>(1 + r * (odd + r * even)) + (reinterpret_cast<Bits>(rounded) << 52);
  return reinterpret_cast<Quad>(scaled & reinterpret_cast<Bits>(x > -300));
}

void exponentiate_all(double factor, std::span<double> values) {
  std::size_t i = 0;
#pragma GCC unroll 2
  for (; i + 4 <= values.size(); i += 4) store(&values[i], exp_of(factor * load(&values[i])));
  for (; i < values.size(); ++i) values[i] = exp_of(splat(factor * values[i]))[0];
}

void add_all(double factor, std::span<const double> from, double* to) {
#pragma omp simd
  for (std::size_t i = 0; i < from.size(); ++i) to[i] += factor * from[i];
}

double multiply_all(std::span<const double> a, const double* b) {
  Quad sums[4] = {};
  std::size_t i = 0;
  for (; i + 16 <= a.size(); i += 16) {
    for (std::size_t q = 0; q < 4; ++q) sums[q] += load(&a[i + 4 * q]) * load(b + i + 4 * q);
  }
  double total = sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
  for (; i < a.size(); ++i) total += a[i] * b[i];
  return total;
}

const char* target_name() {
  return HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 ? "portable" : hwy::TargetName(HWY_TARGET);
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace svmrates {

HWY_EXPORT(exponentiate_all);
HWY_EXPORT(add_all);
HWY_EXPORT(multiply_all);
HWY_EXPORT(target_name);

void exponentiate(double factor, std::span<double> values) { HWY_DYNAMIC_DISPATCH(exponentiate_all)(factor, values); }

void add_multiple(double factor, std::span<const double> from, double* to) {
  HWY_DYNAMIC_DISPATCH(add_all)(factor, from, to);
}

double inner_product(std::span<const double> a, const double* b) { return HWY_DYNAMIC_DISPATCH(multiply_all)(a, b); }

std::string simd_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace svmrates
#endif
