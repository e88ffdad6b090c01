#include "svmrates/learners/hyperparameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace svmrates {

double Hyperparameter::rounded(double value) const { return whole ? std::max(std::round(value), 1.0) : value; }

std::string Hyperparameter::exponent_symbol() const {
  return name == "lambda" ? "a" : name == "gamma" ? "b" : name + "_exponent";
}

std::string Hyperparameter::constant_symbol() const {
  return name == "lambda" ? "c1" : name == "gamma" ? "c2" : name + "_constant";
}

double Hyperparameters::operator[](const std::string& name) const {
  if (name == "lambda") return lambda;
  if (name == "gamma") return gamma;
  const auto found = others.find(name);
  return found == others.end() ? kNaN : found->second;
}

void Hyperparameters::set(const std::string& name, double value) {
  (name == "lambda" ? lambda : name == "gamma" ? gamma : others[name]) = value;
}

std::map<std::string, double> Hyperparameters::by_name() const {
  std::map<std::string, double> values = others;
  values.insert({{"lambda", lambda}, {"gamma", gamma}});
  std::erase_if(values, [](const auto& entry) { return std::isnan(entry.second); });
  return values;
}

std::string to_string(const Hyperparameters& at) {
  std::string text;
  for (const auto& [name, value] : at.by_name())
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, value);
  return text;
}

}  // namespace svmrates
