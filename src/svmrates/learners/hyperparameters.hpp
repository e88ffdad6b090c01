#pragma once

#include <map>
#include <optional>
#include <string>

#include "svmrates/core/range.hpp"

namespace svmrates {

// A positive number that a learner leaves to the study: to a schedule, to calibration or to tuning.
struct Hyperparameter {
  std::string name = {};
  // A search first scans this range, and may leave it later. By default 1/64 to 64, or 1 to n if `whole`.
  std::optional<double> from = {};
  std::optional<double> to = {};
  bool whole = false;  // values are rounded, and at least 1

  // The nearest value that the learner accepts.
  [[nodiscard]] double rounded(double value) const;
  // Under a schedule, value = constant * n^(sign * exponent). By convention lambda falls: lambda_n = c n^-a.
  [[nodiscard]] double exponent_sign() const { return name == "lambda" ? -1 : 1; }
  // In tables: a and c1 for lambda, b and c2 for gamma, and else the config's key.
  [[nodiscard]] std::string exponent_symbol() const;
  [[nodiscard]] std::string constant_symbol() const;
};

// Values by name: at["k"]. The two that every table and store has a column for are members too.
struct Hyperparameters {
  double lambda = kNaN;
  double gamma = kNaN;
  std::map<std::string, double> others = {};

  // NaN if there is none of this name.
  [[nodiscard]] double operator[](const std::string& name) const;
  void set(const std::string& name, double value);
  // All that are not NaN.
  [[nodiscard]] std::map<std::string, double> by_name() const;
};

// Calls visit(name, member) for those two members.
template <class Values, class Visit>
void for_each_column(Values& at, Visit visit) {
  visit("lambda", at.lambda);
  visit("gamma", at.gamma);
}

// "gamma = 2, lambda = 0.01", with all digits.
std::string to_string(const Hyperparameters& at);

}  // namespace svmrates
