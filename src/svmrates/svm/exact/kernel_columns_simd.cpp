#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "svmrates/svm/exact/kernel_columns.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "svmrates/svm/exact/kernel_columns_simd.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "svmrates/svm/simd/quad-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace svmrates::HWY_NAMESPACE {

template <Kernel::Pairing kPairing>
HWY_INLINE Quad with_axis(Quad so_far, double x, Quad others) {
  if constexpr (kPairing == Kernel::Pairing::squared_distance) return so_far + (others - x) * (others - x);
  if constexpr (kPairing == Kernel::Pairing::inner_product) return so_far + others * x;
  return so_far * smaller(larger(x < 0 ? -others : others, splat(0)), splat(std::abs(x)));
}

template <Kernel::Pairing kPairing>
void pair_blocks(Point x, const double* blocks, std::span<double> values) {
  constexpr int kQuads = KernelColumns::kBlock / 4;
  for (std::size_t j = 0; j < values.size(); j += KernelColumns::kBlock) {
    Quad pairings[kQuads];
    for (Quad& pairing : pairings) pairing = splat(kPairing == Kernel::Pairing::product_of_minima ? 1 : 0);
    for (const double coordinate : x) {
      for (int q = 0; q < kQuads; ++q) pairings[q] = with_axis<kPairing>(pairings[q], coordinate, load(blocks + 4 * q));
      blocks += KernelColumns::kBlock;
    }
    for (int q = 0; q < kQuads; ++q) store(&values[j + 4 * q], pairings[q]);
  }
}

// With coordinates of 0 and 1, a pairing counts the axes where the points differ, or where both are 1.
void pair_bits(Kernel::Pairing pairing, std::span<const std::uint64_t> x, const std::uint64_t* bits,
               std::span<double> values) {
  const bool differ = pairing == Kernel::Pairing::squared_distance;
  for (double& value : values) {
    int count = 0;
    for (const std::uint64_t word : x) {
      count += std::popcount(differ ? word ^ *bits : word & *bits);
      ++bits;
    }
    value = count;
  }
}

// Sets the bits of the axes where x is 1. Returns whether it is 0 on all others.
bool pack_bits(Point x, std::uint64_t* words) {
  constexpr std::size_t kBits = 64;
  std::uint64_t others = 0;
  for (std::size_t first = 0; first < x.size(); first += kBits) {
    const std::size_t count = std::min(kBits, x.size() - first);
    std::uint64_t word = 0;
#pragma omp simd reduction(| : word, others)
    for (std::size_t bit = 0; bit < count; ++bit) {
      const std::uint64_t is_one = x[first + bit] == 1 ? 1 : 0;
      word |= is_one << bit;
      others |= x[first + bit] != 0 ? 1 - is_one : 0;
    }
    words[first / kBits] = word;
  }
  return others == 0;
}

void pair_columns(Kernel::Pairing pairing, Point x, const double* blocks, std::span<double> values) {
  using Kind = Kernel::Pairing;
  if (pairing == Kind::squared_distance) pair_blocks<Kind::squared_distance>(x, blocks, values);
  if (pairing == Kind::inner_product) pair_blocks<Kind::inner_product>(x, blocks, values);
  if (pairing == Kind::product_of_minima) pair_blocks<Kind::product_of_minima>(x, blocks, values);
}

}  // namespace svmrates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace svmrates {

namespace {

constexpr std::size_t kLeastBinaryDimension = 16;  // below it, arithmetic is as fast as counting bits
constexpr std::size_t kMostWords = 256;            // a point's bits are packed on the stack

std::size_t words_for(std::size_t dimension) { return (dimension + 63) / 64; }

}  // namespace

HWY_EXPORT(pair_columns);
HWY_EXPORT(pair_bits);
HWY_EXPORT(pack_bits);

KernelColumns::KernelColumns(const Points& points, std::span<const Row> rows, std::size_t axis,
                             std::shared_ptr<const Kernel> kernel, double gamma, double negligible)
    : kernel_(std::move(kernel)),
      gamma_(gamma),
      reach_(kernel_->reach(gamma, negligible)),
      axis_(axis),
      keys_(rows.size()) {
  const auto dimension = static_cast<std::size_t>(points.dimension);
  blocks_.resize(padded_size() * dimension);
  for (std::size_t j = 0; j < padded_size(); ++j) {
    const Point point = points[rows[std::min(j, rows.size() - 1)]];
    if (j < rows.size()) keys_[j] = point[axis];
    for (std::size_t a = 0; a < dimension; ++a) blocks_[(j / kBlock * dimension + a) * kBlock + j % kBlock] = point[a];
  }
  const std::size_t words = words_for(dimension);
  if (dimension < kLeastBinaryDimension || words > kMostWords ||
      kernel_->pairing() == Kernel::Pairing::product_of_minima)
    return;
  bits_.resize(padded_size() * words);
  for (std::size_t j = 0; j < rows.size() && !bits_.empty(); ++j) {
    if (!HWY_DYNAMIC_DISPATCH(pack_bits)(points[rows[j]], &bits_[j * words])) bits_.clear();
  }
}

KernelColumns::Range KernelColumns::within_reach(Point x) const {
  const auto low = std::lower_bound(keys_.begin(), keys_.end(), x[axis_] - reach_);
  const auto high = std::upper_bound(low, keys_.end(), x[axis_] + reach_);
  if (low == high) return {};
  return {static_cast<std::size_t>(low - keys_.begin()) / kBlock * kBlock,
          (static_cast<std::size_t>(high - keys_.begin()) + kBlock - 1) / kBlock * kBlock};
}

void KernelColumns::compute(Point x, Range range, double* values) const {
  const std::span<double> results(values, range.size());
  std::array<std::uint64_t, kMostWords> packed;
  if (!bits_.empty() && HWY_DYNAMIC_DISPATCH(pack_bits)(x, packed.data())) {
    const std::span<const std::uint64_t> words(packed.data(), words_for(x.size()));
    HWY_DYNAMIC_DISPATCH(pair_bits)(kernel_->pairing(), words, bits_.data() + range.begin * words.size(), results);
  } else {
    HWY_DYNAMIC_DISPATCH(pair_columns)(kernel_->pairing(), x, blocks_.data() + range.begin * x.size(), results);
  }
  kernel_->profile(gamma_, results);
}

}  // namespace svmrates
#endif
