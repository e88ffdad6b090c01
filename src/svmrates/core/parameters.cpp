#include "svmrates/core/parameters.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "svmrates/core/error.hpp"
#include "svmrates/core/text.hpp"

namespace svmrates {
namespace {

std::optional<double> as_number(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  const auto* text = std::get_if<std::string>(&value);
  // JSON has no infinity, so it alone may be spelled as text.
  if (text != nullptr && (parse_number(*text) == kInfinity || *text == "∞")) return kInfinity;
  return std::nullopt;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  const auto nearest = nearest_word(word, candidates);
  return nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "";
}

}  // namespace

std::string to_string(const Value& value) {
  if (const auto* list = std::get_if<std::vector<std::string>>(&value)) {
    return fmt::format("[{}]", fmt::join(*list, ", "));
  }
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

void Parameters::allow(const std::string& key) {
  if (std::ranges::count(asked_, key) == 0) asked_.push_back(key);
}

const Value* Parameters::find(const std::string& key, bool required) {
  allow(key);
  if (const auto found = given_.find(key); found != given_.end()) return &found->second;
  if (!required) return nullptr;
  for (const auto& [other, value] : given_) {
    if (std::ranges::count(asked_, other) == 0 && nearest_word(other, {&key, 1})) {
      throw InputError("{} is required, and {} is not it; did you mean \"{}\"?", field(key), quote(field(other)), key);
    }
  }
  throw InputError("{} is required", field(key));
}

void Parameters::refuse(const std::string& key, const std::string& rule) const {
  const Value& value = given_.at(key);
  const std::string shown = to_string(value);
  throw InputError("{} must be {}, got {}", field(key), rule,
                   std::holds_alternative<std::string>(value) ? quote(shown) : shown);
}

double Parameters::number(const std::string& key, Range range, std::optional<double> fallback) {
  if (const Value* value = find(key, !fallback)) {
    fallback = as_number(*value);
    if (!fallback) refuse(key, fmt::format("a number ({})", range.rule()));
    range.require(field(key), *fallback);
  }
  resolved_[key] = *fallback + 0.0;  // -0 + 0 is 0, which keeps identities equal
  return *fallback;
}

std::optional<double> Parameters::optional_number(const std::string& key, Range range) {
  if (find(key, false) == nullptr) return std::nullopt;
  return number(key, range);
}

std::int64_t Parameters::integer(const std::string& key, std::int64_t low, std::int64_t high,
                                 std::optional<std::int64_t> fallback) {
  if (const Value* value = find(key, !fallback)) {
    const auto given = as_number(*value);
    const Range range = Range::closed(static_cast<double>(low), static_cast<double>(high));
    if (!given || !range.contains(*given) || *given != std::floor(*given)) {
      refuse(key, fmt::format("a whole number from {} to {}", low, high));
    }
    fallback = static_cast<std::int64_t>(*given);
  }
  resolved_[key] = static_cast<double>(*fallback);
  return *fallback;
}

std::optional<std::int64_t> Parameters::optional_integer(const std::string& key, std::int64_t low, std::int64_t high) {
  if (find(key, false) == nullptr) return std::nullopt;
  return integer(key, low, high);
}

bool Parameters::flag(const std::string& key, bool fallback) {
  if (const Value* value = find(key, false)) {
    if (!std::holds_alternative<bool>(*value)) refuse(key, "true or false");
    fallback = std::get<bool>(*value);
  }
  resolved_[key] = fallback;
  return fallback;
}

std::string Parameters::text(const std::string& key, const std::optional<std::string>& fallback) {
  const Value* value = find(key, !fallback);
  if (value != nullptr && !std::holds_alternative<std::string>(*value) && !std::holds_alternative<double>(*value)) {
    refuse(key, "text");
  }
  std::string result = value != nullptr ? to_string(*value) : *fallback;
  resolved_[key] = result;
  return result;
}

std::vector<std::string> Parameters::texts(const std::string& key) {
  const Value* value = find(key, true);
  if (std::holds_alternative<bool>(*value)) refuse(key, "a list of texts");
  const auto* list = std::get_if<std::vector<std::string>>(value);
  std::vector<std::string> result = list != nullptr ? *list : std::vector{to_string(*value)};
  resolved_[key] = result;
  return result;
}

std::vector<std::string> Parameters::optional_texts(const std::string& key) {
  return find(key, false) == nullptr ? std::vector<std::string>{} : texts(key);
}

std::string Parameters::choice(const std::string& key, const std::vector<std::string>& options,
                               const std::optional<std::string>& fallback) {
  const Value* value = find(key, !fallback);
  const std::string given = value != nullptr ? to_string(*value) : *fallback;
  std::string chosen = lower_case(given);
  if (std::ranges::count(options, chosen) == 0) {
    throw InputError("{} must be one of {}, got {}{}", field(key), fmt::join(options, ", "), quote(given),
                     suggestion(chosen, options));
  }
  resolved_[key] = chosen;
  return chosen;
}

std::optional<std::string> Parameters::optional_choice(const std::string& key,
                                                       const std::vector<std::string>& options) {
  if (find(key, false) == nullptr) return std::nullopt;
  return choice(key, options);
}

void Parameters::reject_unknown() const {
  for (const auto& [key, value] : given_) {
    if (std::ranges::count(asked_, key) > 0) continue;
    throw InputError("unknown key {}{} (the keys here are {})", quote(field(key)), suggestion(key, asked_),
                     fmt::join(asked_, ", "));
  }
}

std::string identity_of(const Values& values) {
  std::string line;
  for (const auto& [key, value] : values) {
    const auto* text = std::get_if<std::string>(&value);
    // Quoted, so that no text can pass for another key or list item.
    line += text != nullptr
                ? fmt::format("{}={:?};", key, *text)
                : std::visit([&name = key](const auto& held) { return fmt::format("{}={};", name, held); }, value);
  }
  return line;
}

}  // namespace svmrates
