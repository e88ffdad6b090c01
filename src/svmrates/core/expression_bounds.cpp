#include "svmrates/core/expression_bounds.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numbers>

#include "svmrates/core/error.hpp"
#include "svmrates/core/range.hpp"
#include "svmrates/core/text.hpp"

namespace svmrates {
namespace {

enum Precedence { kOrLevel, kAndLevel, kComparisonLevel, kSumLevel, kProductLevel, kPowerLevel };

struct BinaryOperator {
  std::string_view symbol;
  Precedence precedence;
};

// "<=" stands before "<", which is its beginning.
constexpr std::array<BinaryOperator, 13> kBinaryOperators{{{"||", kOrLevel},
                                                           {"&&", kAndLevel},
                                                           {"<=", kComparisonLevel},
                                                           {">=", kComparisonLevel},
                                                           {"==", kComparisonLevel},
                                                           {"!=", kComparisonLevel},
                                                           {"<", kComparisonLevel},
                                                           {">", kComparisonLevel},
                                                           {"+", kSumLevel},
                                                           {"-", kSumLevel},
                                                           {"*", kProductLevel},
                                                           {"/", kProductLevel},
                                                           {"^", kPowerLevel}}};

}  // namespace

// muParser's grammar, by precedence climbing.
class ExpressionBounds::Reader {
 public:
  Reader(const std::string& field, const std::string& text, const std::vector<std::string>& variables)
      : field_(field), text_(text), variables_(variables), rest_(text) {}

  std::vector<Step> read() {
    read_choice();
    if (!rest().empty()) refuse_rest();
    return std::move(steps_);
  }

 private:
  void read_choice() {
    read_binary(kOrLevel);
    if (!take("?")) return;
    read_choice();
    expect(":");
    read_choice();
    apply("?:", 3);
  }

  // Reads operands joined by operators of at least this precedence.
  void read_binary(int lowest) {
    read_operand();
    for (bool compared = false;;) {
      const auto* next = std::ranges::find_if(
          kBinaryOperators, [this](const BinaryOperator& each) { return rest().starts_with(each.symbol); });
      if (next == kBinaryOperators.end() || next->precedence < lowest) return;
      if (compared && next->precedence == kComparisonLevel) {
        throw InputError("{} must join comparisons with &&, as in a < x && x < b, got {}", field_, quote(text_));
      }
      compared = next->precedence == kComparisonLevel;
      take(next->symbol);
      read_binary(std::min<int>(next->precedence + 1, kPowerLevel));  // a^b^c is a^(b^c)
      apply(next->symbol, 2);
    }
  }

  void read_operand() {
    if (take("-")) {
      read_binary(kPowerLevel);  // -a^b is -(a^b)
      apply("negate", 1);
    } else if (take("+")) {
      read_binary(kPowerLevel);
    } else if (take("(")) {
      read_choice();
      expect(")");
    } else if (!rest().empty() && (std::isalpha(static_cast<unsigned char>(rest_[0])) != 0 || rest_[0] == '_')) {
      read_name();
    } else {
      double number = 0;  // stays 0 if it underflows
      const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number).ptr;
      if (end == rest_.data()) refuse_rest();
      rest_.remove_prefix(end - rest_.data());
      steps_.push_back({.number = number});
    }
  }

  void read_name() {
    const auto* end = std::ranges::find_if(rest_, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; });
    const std::string_view name = rest_.substr(0, end - rest_.begin());
    rest_.remove_prefix(name.size());
    if (const auto found = std::ranges::find(variables_, name); found != variables_.end()) {
      steps_.push_back(
          {.kind = Step::Kind::variable, .variable = static_cast<std::size_t>(found - variables_.begin())});
    } else if (name == "pi" || name == "_pi" || name == "_e") {
      steps_.push_back({.number = name == "_e" ? std::numbers::e : std::numbers::pi});
    } else {
      read_call(name);
    }
  }

  void read_call(std::string_view name) {
    if (interval::find_operation(name) == nullptr) {
      throw InputError("{} must be a fixed function of its variables, without {}(), got {}", field_, name,
                       quote(text_));
    }
    expect("(");
    std::size_t arguments = 0;
    do {
      read_choice();
      ++arguments;
    } while (take(","));
    expect(")");
    apply(name, arguments);
  }

  void apply(std::string_view name, std::size_t arguments) {
    steps_.push_back(
        {.kind = Step::Kind::operation, .operation = interval::find_operation(name), .arguments = arguments});
  }

  // What is left to read, after any blanks.
  std::string_view rest() {
    while (!rest_.empty() && static_cast<unsigned char>(rest_[0]) <= ' ') rest_.remove_prefix(1);
    return rest_;
  }

  bool take(std::string_view symbol) {
    if (!rest().starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) refuse_rest();
  }

  [[noreturn]] void refuse_rest() const {
    throw InputError("{} must be a formula, got {}: cannot read {}", field_, quote(text_), quote(std::string(rest_)));
  }

  const std::string& field_;
  const std::string& text_;
  const std::vector<std::string>& variables_;
  std::string_view rest_;
  std::vector<Step> steps_;
};

ExpressionBounds::ExpressionBounds(const std::string& field, const std::string& text,
                                   const std::vector<std::string>& variables)
    : steps_(Reader(field, text, variables).read()), stack_(steps_.size()) {}

interval::Bounds ExpressionBounds::over(std::span<const interval::Bounds> box) {
  std::size_t top = 0;
  for (const Step& step : steps_) {
    if (step.kind == Step::Kind::operation) {
      top -= step.arguments;
      const auto [low, high] = step.operation(std::span(stack_).subspan(top, step.arguments));
      stack_[top++] = {std::isnan(low) ? -kInfinity : low, std::isnan(high) ? kInfinity : high};  // as from inf - inf
    } else {
      stack_[top++] =
          step.kind == Step::Kind::variable ? box[step.variable] : interval::Bounds{step.number, step.number};
    }
  }
  return stack_.front();
}

}  // namespace svmrates
