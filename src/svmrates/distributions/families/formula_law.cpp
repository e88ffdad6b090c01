#include "svmrates/distributions/families/formula_law.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "svmrates/core/error.hpp"

namespace svmrates {
namespace {

constexpr double kEtaRounding = 1e-12;  // 0.1 + 0.9 * x may pass 1 by a last digit

std::vector<std::pair<std::string, double>> read_formula_constants(Parameters& parameters) {
  std::vector<std::pair<std::string, double>> constants;
  for (const char* name : {"p", "c"}) {
    if (const auto value = parameters.optional_number(name, Range::finite())) constants.emplace_back(name, *value);
  }
  return constants;
}

double read_formula_high(Parameters& parameters, double low) {
  const double high = parameters.number("high", Range::closed(-1e12, 1e12), 1);
  if (high - low <= 1e-6 * std::max(std::abs(low), 1e-6)) {
    throw InputError("{} must be above {} = {} within their first six digits, got {}", parameters.field("high"),
                     parameters.field("low"), low, high);
  }
  return high;
}

}  // namespace

FormulaLaw::FormulaLaw(Parameters& parameters)
    : dimension_(static_cast<int>(parameters.integer("dimension", 1, 3, 1))),
      low_(parameters.number("low", Range::closed(-1e12, 1e12), 0)),
      high_(read_formula_high(parameters, low_)),
      constants_(read_formula_constants(parameters)),
      eta_field_(parameters.field("eta")),
      density_field_(parameters.field("density")),
      eta_(eta_field_, parameters.text("eta"), variables()),
      density_(density_field_, parameters.text("density", "1"), variables()) {}

std::vector<std::string> FormulaLaw::variables() const {
  std::vector<std::string> names;
  if (dimension_ == 1) names.emplace_back("x");
  for (int axis = 1; axis <= dimension_; ++axis) names.push_back(fmt::format("x{}", axis));
  for (const auto& [name, value] : constants_) names.push_back(name);
  return names;
}

void FormulaLaw::append_variable_values(Point x, std::vector<double>& values) const {
  if (dimension_ == 1) values.push_back(std::clamp(x[0], low_, high_));
  for (const double coordinate : x) values.push_back(std::clamp(coordinate, low_, high_));
  for (const auto& [name, value] : constants_) values.push_back(value);
}

std::vector<double> FormulaLaw::variable_values(Point x) const {
  std::vector<double> values;
  append_variable_values(x, values);
  return values;
}

std::vector<double> FormulaLaw::evaluate(const Expression& expression, const Points& points) const {
  std::vector<double> rows;
  rows.reserve(points.size() * (dimension_ + constants_.size() + 1));
  for (std::size_t i = 0; i < points.size(); ++i) append_variable_values(points[i], rows);
  return expression.evaluate(rows);
}

std::vector<double> FormulaLaw::margin(const Points& points) const {
  std::vector<double> values = evaluate(eta_, points);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!(std::abs(values[i] - 0.5) <= 0.5 + kEtaRounding)) {
      throw InputError("{} must be in [0, 1], got {} at {}", eta_field_, values[i], describe(points[i]));
    }
    values[i] = std::clamp(2 * values[i] - 1, -1.0, 1.0);
  }
  return values;
}

std::vector<double> FormulaLaw::density(const Points& points) const {
  if (density_.text() == "1") {
    std::vector<double> uniform_density(points.size(), 1.0);
    return uniform_density;
  }
  std::vector<double> values = evaluate(density_, points);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!Range::non_negative().contains(values[i])) {
      refuse_density(fmt::format("be finite and >= 0, got {} at {}", values[i], describe(points[i])));
    }
  }
  return values;
}

void FormulaLaw::append(const Points& points, const std::vector<double>& factors, Nodes& nodes) const {
  const std::vector<double> margins = margin(points);
  const std::vector<double> densities = density(points);
  for (std::size_t i = 0; i < margins.size(); ++i) {
    std::ranges::copy(points[i], nodes.add(margins[i], densities[i] * factors[i]).begin());
  }
}

void FormulaLaw::refuse_density(const std::string& rule) const { throw InputError("{} must {}", density_field_, rule); }

std::string FormulaLaw::describe(Point x) {
  if (x.size() == 1) return fmt::format("x = {}", x[0]);
  return fmt::format("({}) = ({})", x.size() == 2 ? "x1, x2" : "x1, x2, x3", fmt::join(x, ", "));
}

}  // namespace svmrates
