#pragma once

#include <optional>

#include "svmrates/stats/slope.hpp"

namespace svmrates {

struct ChosenExponents {
  std::optional<Slope> lambda = {};
  std::optional<Slope> gamma = {};
};

// A copy of a CellResult's `tuned_exponents`.
struct ReleasedResultMembers {
  std::optional<ChosenExponents> chosen = {};
};

struct CellResult;
void fill_released_members(CellResult& result);

}  // namespace svmrates
