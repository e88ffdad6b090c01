#pragma once

#include <string>
#include <vector>

#include "svmrates/core/expression.hpp"
#include "svmrates/distributions/distribution.hpp"

namespace svmrates {

// The user's eta and density on a cube. Each evaluation checks its values, and throws InputError with the point.
class FormulaLaw {
 public:
  // Reads `dimension`, `low`, `high`, the constants `p` and `c`, `eta` and `density`.
  explicit FormulaLaw(Parameters& parameters);

  [[nodiscard]] int dimension() const { return dimension_; }
  [[nodiscard]] double low() const { return low_; }
  [[nodiscard]] double high() const { return high_; }
  [[nodiscard]] double side() const { return high_ - low_; }

  [[nodiscard]] const Expression& eta_formula() const { return eta_; }
  [[nodiscard]] const Expression& density_formula() const { return density_; }
  // The formulas' variables: x in one dimension, then x1, x2, ..., then the constants.
  [[nodiscard]] std::vector<std::string> variables() const;
  [[nodiscard]] std::vector<double> variable_values(Point x) const;

  [[nodiscard]] std::vector<double> margin(const Points& points) const;
  // As written: not normalised.
  [[nodiscard]] std::vector<double> density(const Points& points) const;
  // Appends the points, each weighted by its density times its factor.
  void append(const Points& points, const std::vector<double>& factors, Nodes& nodes) const;

  // Throws InputError: "distribution.density must ...".
  [[noreturn]] void refuse_density(const std::string& rule) const;
  // "x = 0.5" or "(x1, x2) = (0.5, 1)".
  [[nodiscard]] static std::string describe(Point x);

 private:
  void append_variable_values(Point x, std::vector<double>& values) const;
  [[nodiscard]] std::vector<double> evaluate(const Expression& expression, const Points& points) const;

  int dimension_;
  double low_;
  double high_;
  std::vector<std::pair<std::string, double>> constants_;
  std::string eta_field_;
  std::string density_field_;
  Expression eta_;
  Expression density_;
};

}  // namespace svmrates
