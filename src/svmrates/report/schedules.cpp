#include "svmrates/report/schedules.hpp"

#include <fmt/format.h>

#include <cmath>

#include "svmrates/learners/learning_method.hpp"

namespace svmrates {

std::vector<Hyperparameter> hyperparameters_in(const StudyResult& result) {
  std::vector<Hyperparameter> all;
  for (const CellResult& cell : result.cells) {
    for (const Hyperparameter& one : cell.cell.learner->hyperparameters()) {
      if (std::ranges::count(all, one.name, &Hyperparameter::name) == 0) all.push_back(one);
    }
  }
  return all;
}

std::optional<double> exponent_of(const CellResult& cell, const std::string& name) {
  if (const auto tuned = cell.tuned_exponents.find(name); tuned != cell.tuned_exponents.end() && tuned->second) {
    return tuned->second->beta;
  }
  const PowerLawValue* value = cell.cell.schedule && cell.cell.runs() ? cell.cell.schedule->find(name) : nullptr;
  return value != nullptr ? std::optional(value->exponent) : std::nullopt;
}

std::optional<double> constant_of(const CellResult& cell, const std::string& name) {
  if (!cell.constants || std::isnan((*cell.constants)[name])) return std::nullopt;
  return (*cell.constants)[name];
}

std::string power_law_text(const CellResult& cell, const PowerLawValue& value) {
  const Hyperparameter& one = value.hyperparameter;
  const std::optional<double> constant = constant_of(cell, one.name);
  return fmt::format("{} {} n^{:.4g}", one.name, constant ? fmt::format("= {:.4g}", *constant) : "~",
                     one.exponent_sign() * value.exponent + 0.0);
}

}  // namespace svmrates
