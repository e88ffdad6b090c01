#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace svmrates {

// JSON as people save it: with comments, a byte-order mark, and keys in any letter case, which come back in lower case.
// Throws InputError, with `source` and the line, for bad syntax, a duplicate key or nesting past the limit.
nlohmann::json parse_config_json(std::string_view text, const std::string& source);

}  // namespace svmrates
