#include "svmrates/core/expression.hpp"

#include <fmt/ranges.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "svmrates/core/error.hpp"
#include "svmrates/core/expression_bounds.hpp"
#include "svmrates/core/text.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMaxFormulaLength = 4000;

double round_down(double value) { return std::floor(value); }

void prepare(mu::Parser& parser, const std::string& text, const std::vector<std::string>& variables,
             std::vector<double>& slots) {
  parser.DefineConst("pi", std::numbers::pi);
  parser.DefineConst("_pi", std::numbers::pi);  // muParser's own has 13 digits
  parser.DefineFun("floor", round_down);
  for (std::size_t i = 0; i < variables.size(); ++i) parser.DefineVar(variables[i], &slots[i]);
  parser.SetExpr(text);
}

// A lone "=" would assign to a variable where the user meant to compare.
bool has_assignment(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (std::string_view("<>=!").find(text[i]) == std::string_view::npos) continue;
    if (text.substr(i + 1).starts_with('=')) {
      ++i;
    } else if (text[i] == '=') {
      return true;
    }
  }
  return false;
}

}  // namespace

Expression::Expression(std::string field, std::string text, std::vector<std::string> variables)
    : field_(std::move(field)), text_(std::move(text)), variables_(std::move(variables)) {
  if (text_.size() > kMaxFormulaLength) {
    throw InputError("{} may have at most {} characters, got {}", field_, kMaxFormulaLength, text_.size());
  }
  if (has_assignment(text_)) throw InputError("{} must compare with ==, not =, got {}", field_, quote(text_));
  try {
    mu::Parser parser;
    std::vector<double> slots(variables_.size());
    prepare(parser, text_, variables_, slots);
    parser.Eval();
    if (parser.GetNumResults() != 1) {
      throw InputError("{} must be one formula, with a point as decimal mark, got {}", field_, quote(text_));
    }
    for (const auto& [name, slot] : parser.GetUsedVar()) used_.push_back(name);
  } catch (const mu::ParserError& error) {
    throw InputError("{} must be a formula in {}, got {}: {}", field_, fmt::join(variables_, ", "), quote(text_),
                     error.GetMsg());
  }
  std::ignore = ExpressionBounds(field_, text_, variables_);  // refuses a < x < b and rnd()
}

std::vector<double> Expression::evaluate(std::span<const double> rows) const {
  mu::Parser parser;
  std::vector<double> slots(variables_.size());
  prepare(parser, text_, variables_, slots);
  std::vector<double> values(rows.size() / slots.size());
  for (std::size_t row = 0; row < values.size(); ++row) {
    std::ranges::copy(rows.subspan(row * slots.size(), slots.size()), slots.begin());
    values[row] = parser.Eval();
  }
  return values;
}

bool Expression::uses(const std::string& variable) const { return std::ranges::count(used_, variable) > 0; }

}  // namespace svmrates
