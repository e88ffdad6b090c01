#include "svmrates/core/expression.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "svmrates/core/error.hpp"
#include "svmrates/core/expression_bounds.hpp"
#include "svmrates/core/random.hpp"

namespace svmrates {
namespace {

std::string complaint_about(const std::string& text) {
  try {
    const Expression accepted("density", text, {"x"});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Expression, RefusesChainedComparisons) {
  for (const char* text : {"0.2 < x < 0.8", "0.8>=x>=0.2", "x == 1 == 1", "0 != x < 1", "1 + (0 <= 2*x - 1 < 0.5)",
                           "max(0, 0 < abs(x) < 1)", "x > 0 && 0 < -x^2 < 1", "x > 0 ? 0 < x < 1 : 2"}) {
    EXPECT_THAT(complaint_about(text), ::testing::HasSubstr("density must join comparisons with &&")) << text;
  }
  for (const char* text : {"0.2 < x && x < 0.8", "x < 0 || x > 1", "(x < 1) == (x > 0)", "x < 1 ? x > 0 : x > 2",
                           "min(x < 1, x > 0)", "(x<1)*(x>0)", " +1.e-3 * .5E+2\t- _pi * _e\n"}) {
    EXPECT_EQ(complaint_about(text), "") << text;
  }
}

TEST(Expression, RefusesRandomNumbersAndAssignments) {
  for (const char* text : {"rnd()", "x + 0*rnd()", "x = 1", "x => 1", "x =< 1", "x += 1"}) {
    EXPECT_THAT(complaint_about(text), ::testing::HasSubstr("density must")) << text;
  }
}

// Operators are joined without brackets, so that the two readers must agree on precedence.
std::string random_text(Rng& rng, int depth) {
  const auto pick = [&](const auto& options) { return std::string(options[rng() % options.size()]); };
  if (depth == 0) return pick(std::array{"x", "y", "x", "y", "2", "3", "0.5", "_e", "(-1)", "0"});
  const std::string a = random_text(rng, depth - 1);
  const std::string b = random_text(rng, static_cast<int>(rng() % depth));
  switch (rng() % 8) {
    case 0:
      return pick(std::array{"sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "exp", "abs", "sign", "rint",
                             "floor"}) +
             "(" + a + ")";
    case 1:
      return fmt::format("{}(1 + abs({}))", pick(std::array{"sqrt", "ln", "log", "log2", "log10", "acosh", "asinh"}),
                         a);
    case 2:
      return fmt::format("{}(sin({})/2)", pick(std::array{"asin", "acos", "atanh"}), a);
    case 3:
      return fmt::format("{}({}, {})", pick(std::array{"min", "max", "sum", "avg", "atan2"}), a, b);
    case 4:
      return fmt::format("({} {} {} {} x > y ? {} : -{}^2)", a, pick(std::array{"<", ">", "<=", ">=", "==", "!="}), "y",
                         pick(std::array{"&&", "||"}), b, "x");
    case 5:
      return fmt::format("abs({})^{}", a, pick(std::array{"2", "-y", "0.3", "x^2"}));
    default:
      return a + pick(std::array{"+", "-", "*", "/(0.1 + y^2)*", "/x^3+"}) + b;
  }
}

TEST(ExpressionBounds, HoldMuParsersValuesAndShrinkToThem) {
  Rng rng = make_stream({.seed = 1});
  int tight = 0;
  constexpr int kFormulas = 1500;
  for (int trial = 0; trial < kFormulas; ++trial) {
    const std::string text = random_text(rng, 3);
    ExpressionBounds bounds("f", text, {"x", "y"});
    const double width = std::pow(10, 1 - 3 * uniform(rng));
    const double x = 4 * uniform(rng) - 2;
    const double y = 4 * uniform(rng) - 2;
    const interval::Bounds range = bounds.over(std::array<interval::Bounds, 2>{{{x, x + width}, {y, y + width}}});
    std::vector<double> rows{x, y};
    for (int i = 0; i < 50; ++i) rows.insert(rows.end(), {x + width * uniform(rng), y + width * uniform(rng)});
    const std::vector<double> values = Expression("f", text, {"x", "y"}).evaluate(rows);
    for (const double value : values) {
      if (!std::isfinite(value)) continue;
      const double rounding = 1e-9 * (1 + std::abs(value));
      ASSERT_TRUE(range.low - rounding <= value && value <= range.high + rounding) << text << " = " << value;
    }
    tight += bounds.over(std::array<interval::Bounds, 2>{{{x, x}, {y, y}}}).width() == 0 ? 1 : 0;
  }
  EXPECT_GT(tight, 0.95 * kFormulas);  // the others overflow or meet the cut of atan2
}

}  // namespace
}  // namespace svmrates
