#include "svmrates/stats/rounding.hpp"

#include <fmt/format.h>

#include <charconv>
#include <string>

namespace svmrates {
namespace {

constexpr int kMostDecimals = 12;
// Decimal numbers that are equal on paper, such as 0.35 and 0.4 - 0.05, differ by less than this as doubles.
constexpr double kEqualOnPaper = 1e-13;

double as_printed(double value, int decimals) {
  const std::string text = fmt::format("{:.{}f}", value, decimals);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

int side_of(double threshold, double value) {
  if (std::abs(value - threshold) < kEqualOnPaper) return 0;
  return value < threshold ? -1 : 1;
}

bool keeps_its_sides(double end, double beta, double tolerance, int decimals) {
  const double printed_end = as_printed(end, decimals);
  for (const double read_beta : {beta, as_printed(beta, std::max(decimals, kTheoryDecimals))}) {
    for (const double offset : {-tolerance, tolerance}) {
      if (side_of(read_beta + offset, printed_end) != side_of(beta + offset, end)) return false;
    }
  }
  return true;
}

}  // namespace

int verdict_decimals(double low, double high, double beta, double tolerance, int least) {
  int decimals = std::max(least, supported_decimals((high - low) / 2));
  while (decimals < kMostDecimals &&
         !(keeps_its_sides(low, beta, tolerance, decimals) && keeps_its_sides(high, beta, tolerance, decimals))) {
    ++decimals;
  }
  return decimals;
}

}  // namespace svmrates
