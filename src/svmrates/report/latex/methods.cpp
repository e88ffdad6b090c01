// methods.tex: how the study was done, as a paragraph for a paper.
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "svmrates/core/text.hpp"
#include "svmrates/learners/learning_method.hpp"
#include "svmrates/report/escape.hpp"
#include "svmrates/report/latex/latex.hpp"
#include "svmrates/report/schedules.hpp"
#include "svmrates/study/plan/laws.hpp"
#include "svmrates/study/results/series.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostCellsWithoutTable = 4;

using MethodCells = std::vector<const CellResult*>;

std::string short_latex(const std::string& text) { return latex_text(fmt::format("{:.1000}", text)); }

// The cells that run, grouped by what is said of them, in order of appearance. Nothing said means no group.
std::vector<std::pair<std::string, MethodCells>> grouped_by(const StudyResult& result,
                                                            const std::function<std::string(const CellResult&)>& say) {
  std::vector<std::pair<std::string, MethodCells>> groups;
  std::map<std::string, std::size_t> positions;
  for (const CellResult& cell : result.cells) {
    const std::string said = cell.cell.runs() ? say(cell) : "";
    if (said.empty()) continue;
    if (positions.try_emplace(said, groups.size()).second) groups.emplace_back(said, MethodCells());
    groups[positions.at(said)].second.push_back(&cell);
  }
  return groups;
}

// " (cells 1--4)", or nothing for all that run.
std::string of_cells(const StudyResult& result, const MethodCells& cells) {
  if (std::ssize(cells) == std::ranges::count_if(result.cells, &Cell::runs, &CellResult::cell)) return "";
  std::set<std::size_t> numbers;
  for (const CellResult* cell : cells) numbers.insert(cell_number(result, *cell));
  return fmt::format(" (cell{} {})", cells.size() > 1 ? "s" : "", number_ranges(numbers, "--"));
}

// "OPENING this (cell 1); that (cells 2, 3)."
std::string sentence(const StudyResult& result, std::string_view opening,
                     const std::function<std::string(const CellResult&)>& say) {
  std::vector<std::string> clauses;
  for (const auto& [said, cells] : grouped_by(result, say)) clauses.push_back(said + of_cells(result, cells));
  return clauses.empty() ? "" : fmt::format("{} {}.\n", opening, fmt::join(clauses, ";\n"));
}

std::string latex_value(const Value& value) {
  const std::optional<double> number = parse_number(to_string(value));  // "inf" is held as text
  return number && !std::isnan(*number) ? fmt::format("${}$", latex_number(*number)) : short_latex(to_string(value));
}

// Each parameter with the values that it takes in these cells.
std::string family_parameters(const MethodCells& cells) {
  static const std::map<std::string, std::string> symbols{
      {"alpha", "\\alpha"}, {"kappa", "\\kappa"}, {"dimension", "d"}, {"eta", "\\eta"}, {"i0", "i_0"}};
  std::map<std::string, std::set<Value>> taken;
  for (const CellResult* cell : cells) {
    for (const auto& [key, value] : cell->cell.spec.distribution) taken[key].insert(value);
  }
  taken.erase("family");
  std::vector<std::string> parts;
  for (const auto& [key, values] : taken) {
    std::vector<std::string> shown;
    std::ranges::transform(values, std::back_inserter(shown), latex_value);
    const std::string name = symbols.contains(key) ? "$" + symbols.at(key) + "$"
                             : key.size() == 1     ? "$" + key + "$"
                                                   : latex_text(key);
    parts.push_back(shown.size() == 1 ? name + "~$=$ " + shown.front()
                                      : fmt::format(R"({}~$\in$ $\{{${}$\}}$)", name, fmt::join(shown, ", ")));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string distribution_sentence(const StudyResult& result) {
  std::vector<std::string> clauses;
  for (const auto& [family, cells] : grouped_by(result, [](const CellResult& cell) { return cell.cell.family(); })) {
    clauses.push_back(fmt::format("the \\emph{{{}}} family with {}{}", latex_text(family), family_parameters(cells),
                                  of_cells(result, cells)));
  }
  return fmt::format("Samples were drawn from {}.\n", fmt::join(clauses, ";\n"));
}

std::string say_learner(const CellResult& outcome) {
  const Cell& cell = outcome.cell;
  std::string said = cell.learner->is_users_own() ? fmt::format("``{}''", short_latex(cell.learner_name()))
                                                  : cell.learner->description();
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
  std::vector<std::string> laws;
  for (const auto& [one, exponent, given] : outcome.cell.schedule->values) {
    const std::optional<double> constant = constant_of(outcome, one.name);
    laws.push_back(fmt::format("${}_n {} n^{{{}}}$", latex_symbol(one),
                               constant ? "= " + latex_number(*constant) + "\\," : "\\propto",
                               latex_number(one.exponent_sign() * exponent + 0.0)));
  }
  return fmt::format("{}{}", fmt::join(laws, ", "), outcome.constants ? "" : ", with constants not yet calibrated");
}

std::string say_smoothness(const CellResult& outcome) {
  std::vector<std::string> clauses;
  for (const auto& [theorem, s] : outcome.cell.smoothness) {
    clauses.push_back(
        fmt::format("{} was $s = {}$, {}", short_latex(theorem), latex_number(s.value), latex_text(s.origin)));
  }
  return fmt::format("{}", fmt::join(clauses, "; in "));
}

std::string say_log_allowance(const CellResult& outcome) {
  double largest = 0;
  for (const RateRow& row : outcome.rows) largest = std::max(largest, row.log_allowance.value_or(0));
  return largest > outcome.cell.expectation.tolerance ? fmt::format("${:.2f}$", largest) : "";
}

std::string say_sizes(const CellResult& outcome) {
  constexpr std::size_t kMostListedSizes = 16;
  const std::vector<std::size_t>& sizes = outcome.cell.spec.sizes;
  const ReplicateRule& rule = outcome.cell.replicates;
  std::string text = sizes.size() <= kMostListedSizes
                         ? fmt::format("$n =$ {}", fmt::join(sizes, ", "))
                         : fmt::format("{} sizes from $n = {}$ to ${}$", sizes.size(), sizes.front(), sizes.back());
  if (rule.precision) {
    return text + fmt::format(", with samples added in rounds towards a half-width of {:g}, at most {} at a size",
                              rule.precision->half_width, rule.precision->max_replicates);
  }
  if (rule.first == rule.last) return text + fmt::format(", with {} independent samples at each", rule.first);
  return text +
         fmt::format(", with {} independent samples at the smallest, changing geometrically to {} at the largest",
                     rule.first, rule.last);
}

std::string say_slope(const CellResult& outcome) {
  const Cell& cell = outcome.cell;
  const bool clipped = surrogate_risk(cell) == Risk::clipped_surrogate;
  return fmt::format("the {} of the excess risk{}", summary_name(cell),
                     clipped ? ", with $f$ clipped to $[-1, 1]$," : "");
}

}  // namespace

std::string methods_tex(const StudyResult& result) {
  const ReadingTable schedules = schedule_table(result);
  const bool tabled = schedules.rows() > kMostCellsWithoutTable;
  std::string text =
      fmt::format("\\paragraph{{Methods of the study ``{}''.}}\n", latex_text(fmt::format("{:.200}", result.name)));
  text += distribution_sentence(result) + sentence(result, "The learner was", say_learner);
  text += sentence(result, "For each sample, the hyperparameters were chosen", say_tuning);
  text +=
      sentence(result, "Each hyperparameter was a constant times a power of $n$. The exponents were", say_exponents);
  text += sentence(result, "The constants were", say_constants);
  text += tabled ? "The table of schedules lists their values.\n"
                 : sentence(result, "The values were", say_schedule_values);
  text += sentence(result, "We fitted at", say_sizes);
  text +=
      sentence(result, "The random seed was", [](const CellResult& cell) { return std::to_string(cell.cell.seed); });
  text +=
      "The 0-1 and the surrogate excess risk of each fit were found by numerical integration against the known "
      "distribution.\n";
  text += sentence(
      result,
      R"(The exponent $\hat\beta$ is minus the slope of an unweighted regression, on $\log n$, of the logarithm of)",
      say_slope);
  text +=
      R"(Its 95\% interval carries the Monte Carlo error by the delta method, with Student's $t$ and Satterthwaite's degrees of freedom,
and is widened by $\sqrt{\max(1, \mathrm{RSS} / \mathrm{E}[\mathrm{RSS}])}$ where the points leave the line.
)";
  text += sentence(
      result, R"(A rate is called \emph{tight} if the interval lies within theory's $\beta$ plus or minus)",
      [](const CellResult& cell) { return fmt::format("${}$", latex_number(cell.cell.expectation.tolerance)); });
  text += sentence(result,
                   "That speaks of the power of $n$ alone: over these sizes, the theorem's logarithmic factor allows a "
                   "slope that is lower by",
                   say_log_allowance);
  text += sentence(result, "The smoothness in", say_smoothness);
  if (result.failed() > 0)
    text += fmt::format("Of {} fits, {} failed and were left out, not redrawn.\n", result.fits(), result.failed());
  if (!result.provenance.empty())
    text += fmt::format("The software was svmrates {}.\n", short_latex(result.provenance.back().at("version")));
  text += latex_history(result);
  if (tabled)
    text += latex_tables(
        schedules,
        R"(The schedules: $\lambda_n = c_1 n^{-a}$, $\gamma_n = c_2 n^{b}$, and any other is its constant times $n$ to its exponent.)");
  return latex_file(text);
}

}  // namespace svmrates
