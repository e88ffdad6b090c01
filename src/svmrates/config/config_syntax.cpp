#include "svmrates/config/config_syntax.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "svmrates/core/error.hpp"
#include "svmrates/core/limits.hpp"
#include "svmrates/core/text.hpp"

namespace svmrates {
namespace {

using nlohmann::json;

// A first pass, for what the parser would let through: it keeps the last of two equal keys, and has no depth limit.
class SyntaxCheck final : public json::json_sax_t {
 public:
  SyntaxCheck(std::string_view text, const std::string& source) : text_(text), source_(source) {}

  void run() { json::sax_parse(stream_, this, json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true); }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(lower_case(name)).second) {
      refuse(fmt::format("a key may stand only once in an object, got a duplicate {}", quote(name)));
    }
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& token, const json::exception& error) override {
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    for (const std::string_view lead : {"] ", " - "}) {
      if (const auto at = cause.find(lead); at != std::string_view::npos) cause.remove_prefix(at + lead.size());
    }
    const std::string near = token.substr(token.size() - std::min<std::size_t>(token.size(), 30));
    refuse(fmt::format("a config must be JSON in UTF-8, got {} near {}{}", cause.substr(0, 200), quote(near),
                       lower_case(near).ends_with('i') ? "; infinity is written \"inf\", in quotes" : ""));
  }

 private:
  bool enter() {
    keys_.emplace_back();
    if (std::ssize(keys_) > limits::kConfigNesting) {
      refuse(fmt::format("a config may nest at most {} deep, got {}", limits::kConfigNesting, keys_.size()));
    }
    return true;
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  [[noreturn]] void refuse(const std::string& complaint) {
    stream_.clear();
    const std::string_view read = text_.substr(0, static_cast<std::size_t>(stream_.tellg()));
    throw InputError("{}:{}: {}", source_, 1 + std::ranges::count(read, '\n'), complaint);
  }

  std::string_view text_;
  const std::string& source_;
  std::istringstream stream_{std::string(text_)};
  std::vector<std::set<std::string>> keys_;  // of each open object
};

json with_lower_case_keys(json value) {
  if (value.is_array()) {
    for (json& item : value) item = with_lower_case_keys(std::move(item));
  }
  if (!value.is_object()) return value;
  json object = json::object();
  for (const auto& [key, item] : value.items()) object[lower_case(key)] = with_lower_case_keys(std::move(item));
  return object;
}

}  // namespace

json parse_config_json(std::string_view text, const std::string& source) {
  SyntaxCheck(text, source).run();
  return with_lower_case_keys(json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true));
}

}  // namespace svmrates
