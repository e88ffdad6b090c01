#include "svmrates/svm/fit.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/simd/vector_math_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE void exponentiate_lanes(Tag tag, double factor, double* values) {
  const auto lowest = hn::Set(tag, -300);
  const auto exponent = hn::Max(hn::Mul(hn::Set(tag, factor), hn::LoadU(tag, values)), lowest);
  hn::StoreU(hn::IfThenElseZero(hn::Gt(exponent, lowest), hn::Exp(tag, exponent)), tag, values);
}

void exponentiate_all(double factor, std::span<double> values) {
  const hn::ScalableTag<double> tag;
  std::size_t i = 0;
  for (; i + hn::Lanes(tag) <= values.size(); i += hn::Lanes(tag)) exponentiate_lanes(tag, factor, &values[i]);
  for (; i < values.size(); ++i) exponentiate_lanes(hn::CappedTag<double, 1>(), factor, &values[i]);
}

void add_all(double factor, std::span<const double> from, double* to) {
#pragma omp simd
  for (std::size_t i = 0; i < from.size(); ++i) to[i] += factor * from[i];
}

double multiply_all(std::span<const double> a, const double* b) {
  double total = 0;
#pragma omp simd reduction(+ : total)
  for (std::size_t i = 0; i < a.size(); ++i) total += a[i] * b[i];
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
