#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace svmrates {

// ASCII letters in lower case; other bytes as they are.
std::string lower_case(std::string_view text);

// The text without the ASCII white space at its ends.
std::string_view trim(std::string_view text);

// The whole text as a number: "1e5", "+2", "inf", "Infinity", "nan". The locale plays no part.
std::optional<double> parse_number(std::string_view text);

// The candidate that `word` most likely misspells, if any is close.
std::optional<std::string> nearest_word(std::string_view word, std::span<const std::string> candidates);

// The user's text in quotes for a message: control characters escaped, and cut short if it is long.
std::string quote(std::string_view text);

}  // namespace svmrates
