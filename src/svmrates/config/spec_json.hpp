#pragma once

#include <nlohmann/json_fwd.hpp>

#include "svmrates/config/spec.hpp"

// One cell in the config's syntax, which is also how a store keeps it.
namespace svmrates {

// Throws InputError for a section of the wrong shape. `control` and `origin` are not part of the syntax.
CellSpec cell_from_json(const nlohmann::json& object);
nlohmann::json cell_to_json(const CellSpec& cell);

// A JSON value for a message, cut short if it is long.
std::string excerpt(const nlohmann::json& value);

}  // namespace svmrates
