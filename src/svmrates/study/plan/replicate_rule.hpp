#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "svmrates/core/parameters.hpp"
#include "svmrates/stats/allocation.hpp"

namespace svmrates {

// How many samples a cell draws at each size.
struct ReplicateRule {
  std::size_t first = 0;  // at the smallest size
  std::size_t last = 0;   // at the largest
  // If present, the counts above are only the first round.
  std::optional<PrecisionTarget> precision = {};

  // Falling from `first` to `last` as a power of n.
  [[nodiscard]] std::vector<std::size_t> counts(std::span<const std::size_t> sizes) const;
  // "128 to 8", "32", "to a half-width of 0.01, at most 2000".
  [[nodiscard]] std::string describe() const;
};

ReplicateRule read_replicate_rule(Parameters& parameters);

}  // namespace svmrates
