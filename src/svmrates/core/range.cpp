#include "svmrates/core/range.hpp"

#include <cmath>

#include "svmrates/core/error.hpp"

namespace svmrates {

bool Range::contains(double value) const {
  return (includes_low ? value >= low : value > low) && (includes_high ? value <= high : value < high);
}

std::string Range::rule() const {
  std::string lower = fmt::format("{} {}", includes_low ? ">=" : ">", low);
  std::string upper = fmt::format("{} {}", includes_high ? "<=" : "<", high);
  if (std::isinf(low)) return std::isinf(high) ? "finite" : upper;
  if (std::isinf(high)) return includes_high ? lower : "finite and " + lower;
  return lower + " and " + upper;
}

double Range::require(std::string_view field, double value) const {
  if (!contains(value)) throw InputError("{} must be {}, got {}", field, rule(), value);
  return value;
}

}  // namespace svmrates
