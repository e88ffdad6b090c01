// methods.tex: the learners, and how their hyperparameters were set.
#include <fmt/ranges.h>

#include <algorithm>

#include "svmrates/learners/learning_method.hpp"
#include "svmrates/report/escape.hpp"
#include "svmrates/report/latex/latex.hpp"
#include "svmrates/report/latex/prose.hpp"
#include "svmrates/report/schedules.hpp"
#include "svmrates/study/plan/laws.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostCellsWithoutTable = 4;
constexpr std::string_view kSvmPowerLaws = R"($\lambda_n = c_1 n^{-a}$ and $\gamma_n = c_2 n^{b}$)";

std::string say_learner(const CellResult& outcome) {
  const Cell& cell = outcome.cell;
  const std::string name = fmt::format("``{}''", short_latex(cell.learner_name()));
  std::string said = cell.learner->is_users_own() ? name : cell.learner->description();
  if (!cell.learner->is_users_own() && cell.learner_name() != cell.learner->name()) said = name + ", " + said;
  if (!cell.has_loss || cell.learner->loss()) return said;
  return fmt::format("{}, scored by the {} loss{}", said, cell.loss->name(),
                     cell.loss->power() ? fmt::format(" ($r = {}$)", latex_number(*cell.loss->power())) : "");
}

std::string latex_symbol(const Hyperparameter& one) {
  if (one.name == "lambda" || one.name == "gamma") return "\\" + one.name;
  return one.name.size() == 1 ? one.name : fmt::format("\\mbox{{{}}}", latex_text(one.name));
}

std::string say_tuning(const CellResult& outcome) {
  const std::optional<Tuning>& tuning = outcome.cell.tuning;
  if (!tuning) return "";
  const char* risk = tuning->criterion() == Risk::zero_one ? "0-1" : "surrogate";
  if (tuning->method == Tuning::Method::oracle) return fmt::format("by the true {} risk", risk);
  if (tuning->method == Tuning::Method::cross_validation)
    return fmt::format("by {}-fold cross-validation of the {} risk", tuning->folds, risk);
  return fmt::format("by the {} risk on a held-out {:g}\\% of it", risk, 100 * tuning->holdout);
}

std::string say_exponents(const CellResult& outcome) {
  const Cell& cell = outcome.cell;
  if (!cell.schedule) return "";
  if (cell.is_control()) return "controls, which are \\textbf{wrong on purpose}";
  if (off_schedule(cell)) {
    return fmt::format("\\textbf{{overridden}}, so that {} promises nothing for them",
                       short_latex(cell.source->theorem));
  }
  if (cell.schedule_title().empty()) return "the classical ones for the smoothness of $\\eta$";
  if (!cell.source || cell.source->schedule() == nullptr) return "set in advance";
  return fmt::format("those of {} [{}]", short_latex(cell.source->theorem), short_latex(cell.source->citation));
}

std::string say_constants(const CellResult& outcome) {
  const Cell& cell = outcome.cell;
  if (!cell.schedule) return "";
  const Schedule& schedule = *cell.schedule;
  if (!schedule.calibrated()) return "fixed in advance";
  std::vector<std::string> given;
  for (const PowerLawValue& value : schedule.values) {
    if (value.constant) given.push_back("$" + latex_symbol(value.hyperparameter) + "$");
  }
  return fmt::format(
      "oracle constants{}: they minimise the mean true {} risk{} over {}{} separate samples of size {}{}",
      given.empty() ? "" : fmt::format(" (apart from that of {})", fmt::join(given, ", ")),
      cell.has_loss ? "surrogate" : "0-1", cell.laws->searched() ? " in the worst case" : "",
      cell.laws->searched() ? "up to " : "", schedule.pilot_replicates, schedule.pilot_size,
      schedule.constants_factor == 1 ? ""
                                     : fmt::format(", and were then multiplied by {:g}", schedule.constants_factor));
}

std::string say_schedule_values(const CellResult& outcome) {
  if (!outcome.cell.schedule) return "";
  const Schedule& schedule = *outcome.cell.schedule;
  if (outcome.constants && schedule.values.size() == 2 && schedule.find("lambda") != nullptr &&
      schedule.find("gamma") != nullptr) {
    return fmt::format("{} with $a = {}$, $b = {}$, $c_1 = {}$, $c_2 = {}$", kSvmPowerLaws,
                       latex_number(schedule.find("lambda")->exponent), latex_number(schedule.find("gamma")->exponent),
                       latex_number(outcome.constants->lambda), latex_number(outcome.constants->gamma));
  }
  std::vector<std::string> laws;
  for (const auto& [one, exponent, given] : schedule.values) {
    const std::optional<double> constant = constant_of(outcome, one.name);
    laws.push_back(fmt::format("${}_n {} n^{{{}}}$", latex_symbol(one),
                               constant ? "= " + latex_number(*constant) + "\\," : "\\propto",
                               latex_number(one.exponent_sign() * exponent + 0.0)));
  }
  return fmt::format("{}{}", fmt::join(laws, ", "), outcome.constants ? "" : ", with constants not yet calibrated");
}

bool has_schedule_floats(const StudyResult& result) { return schedule_table(result).rows() > kMostCellsWithoutTable; }

}  // namespace

std::string learner_paragraph(const StudyResult& result) {
  return sentence(result, "The learner was", say_learner) +
         sentence(result, "For each sample, the hyperparameters were chosen", say_tuning) +
         sentence(result, "Each hyperparameter was a constant times a power of $n$. The exponents were",
                  say_exponents) +
         sentence(result, "The constants were", say_constants) +
         (has_schedule_floats(result) ? "The table of schedules lists their values.\n"
                                      : sentence(result, "The values were", say_schedule_values));
}

std::string schedule_floats(const StudyResult& result) {
  if (!has_schedule_floats(result)) return "";
  const bool has_lambda = std::ranges::count(hyperparameters_in(result), "lambda", &Hyperparameter::name) > 0;
  return latex_tables(schedule_table(result),
                      fmt::format("The schedules. Each hyperparameter is its constant times $n$ to its exponent{}.",
                                  has_lambda ? fmt::format("; but {}", kSvmPowerLaws) : ""));
}

}  // namespace svmrates
