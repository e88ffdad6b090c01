#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "svmrates/core/range.hpp"

namespace svmrates::cli {

// A number, "inf" or null.
inline nlohmann::ordered_json json_number(std::optional<double> value) {
  if (!value) return nullptr;
  return *value == kInfinity ? nlohmann::ordered_json("inf") : nlohmann::ordered_json(*value);
}

}  // namespace svmrates::cli
