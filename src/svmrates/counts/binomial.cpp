#include "svmrates/counts/binomial.hpp"

#include <bit>
#include <cmath>

namespace svmrates {
namespace {

constexpr double kLeastMeanForRejection = 10;

// log k! less Stirling's (k + 1/2) log(k + 1) - (k + 1) + log(2 pi) / 2.
double stirling_remainder(double k) {
  constexpr double kSeriesFrom = 16;
  if (k >= kSeriesFrom) {
    const double square = 1 / ((k + 1) * (k + 1));
    return (1.0 / 12 - (1.0 / 360 - square / 1260) * square) / (k + 1);
  }
  static const auto table = [] {
    std::array<double, static_cast<std::size_t>(kSeriesFrom)> values{};
    double log_factorial = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto next = static_cast<double>(i + 1);
      values[i] = log_factorial - (next - 0.5) * std::log(next) + next - std::log(2 * std::acos(-1.0)) / 2;
      log_factorial += std::log(next);
    }
    return values;
  }();
  return table[static_cast<std::size_t>(k)];
}

// log P(mode + step) / P(mode). The usual form multiplies a logarithm's rounding error by n; this one only by `step`.
double log_probability_ratio(double n, double odds, double mode, double step) {
  const double k = mode + step;
  return step * std::log(odds * (n - k + 1) / (k + 1)) - (mode + 0.5) * std::log1p(step / (mode + 1)) -
         (n - mode + 0.5) * std::log1p(-step / (n - mode + 1)) + stirling_remainder(mode) +
         stirling_remainder(n - mode) - stirling_remainder(k) - stirling_remainder(n - k);
}

double binomial_by_inversion(double n, double p, KeyedStream& stream) {
  const double odds = p / (1 - p);
  double probability = std::exp(n * std::log1p(-p));
  double left = stream.uniform();
  double k = 0;
  // Rounding may leave the sum just short of 1.
  for (; left > probability && k < n && probability > 1e-20; ++k) {
    left -= probability;
    probability *= odds * (n - k) / (k + 1);
  }
  return k;
}

// Transformed rejection, with the constants of Hörmann, "The generation of binomial random variates" (1993).
// It works on the distance from the mode, which keeps the fraction that a sum near 2^50 would lose.
double binomial_by_rejection(double n, double p, KeyedStream& stream) {
  const double deviation = std::sqrt(n * p * (1 - p));
  const double b = 1.15 + 2.53 * deviation;
  const double a = -0.0873 + 0.0248 * b + 0.01 * p;
  const double mode = std::floor((n + 1) * p);
  const double centre = std::fma(n, p, -mode) + 0.5;
  while (true) {
    const double u = stream.uniform() - 0.5;
    const double v = stream.uniform();
    const double edge = 0.5 - std::abs(u);
    const double step = std::floor((2 * a / edge + b) * u + centre);
    if (step < -mode || step > n - mode) continue;
    if (edge >= 0.07 && v <= 0.92 - 4.2 / b) return mode + step;
    const double height = v * (2.83 + 5.1 / b) * deviation / (a / (edge * edge) + b);
    if (std::log(height) <= log_probability_ratio(n, p / (1 - p), mode, step)) return mode + step;
  }
}

}  // namespace

std::uint64_t draw_binomial(std::uint64_t count, double first, double second, KeyedStream& stream) {
  if (first > second) return count - draw_binomial(count, second, first, stream);
  if (count == 0 || first == 0) return 0;
  if (first == second && count <= 64) return std::popcount(stream.bits() >> (64 - count));
  const auto n = static_cast<double>(count);
  const double p = first / (first + second);
  return static_cast<std::uint64_t>(n * p < kLeastMeanForRejection ? binomial_by_inversion(n, p, stream)
                                                                   : binomial_by_rejection(n, p, stream));
}

}  // namespace svmrates
