// methods.tex: the search for the worst case, the samples, and how their risks become a verdict.
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "svmrates/report/latex/latex.hpp"
#include "svmrates/report/latex/prose.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/plan/laws.hpp"
#include "svmrates/study/results/lower_bound.hpp"
#include "svmrates/study/results/series.hpp"

namespace svmrates {
namespace {

std::string latex_size(std::size_t n, bool as_power) {
  if (as_power && std::has_single_bit(n)) return fmt::format("$2^{{{}}}$", std::countr_zero(n));
  return n > kLargestPlainSize ? "$" + latex_number(static_cast<double>(n)) + "$" : std::to_string(n);
}

// "$n =$ 16, 64", for the sizes that pass the test. Empty if none does.
std::string sizes_where(const CellResult& outcome, const std::function<bool(const SizeResult&)>& test) {
  std::vector<std::string> sizes;
  for (const SizeResult& size : outcome.sizes) {
    if (test(size)) sizes.push_back(latex_size(size.n, outcome.sizes.back().n > kLargestPlainSize));
  }
  return sizes.empty() ? "" : fmt::format("$n =$ {}", fmt::join(sizes, ", "));
}

std::string say_candidates(const CellResult& outcome) {
  const Laws& laws = *outcome.cell.laws;
  if (!laws.searched()) return "";
  if (laws.choice == Laws::Choice::listed) {
    std::vector<std::string> names;
    names.reserve(laws.all.size());
    for (const Law& law : laws.all) names.push_back("(" + short_latex(law.name) + ")");
    return fmt::format("the distributions with {}", fmt::join(names, ", "));
  }
  if (laws.all.size() == 1) return R"(the scale $\rho = 1$ alone)";
  return fmt::format(R"(the scales $\rho = 2^{{-j / {}}}$ for $j = 0, \dots, {}$)",
                     latex_number(-1 / std::log2(laws.all[1].value)), laws.all.size() - 1);
}

std::string say_pilot_samples(const CellResult& outcome) {
  const Laws& laws = *outcome.cell.laws;
  if (!laws.searched()) return "";
  const auto batch = [](const Law& law) { return law.search_batch(); };
  const std::size_t most = outcome.cell.search_replicates;
  const std::size_t largest_batch = batch(std::ranges::max(laws.all, {}, batch));
  return fmt::format("{} pilot samples{}", most,
                     largest_batch > 1 ? fmt::format(" ({} at a scale with few cubes)", most * largest_batch) : "");
}

std::string say_edges(const CellResult& outcome) {
  return sizes_where(outcome, [](const SizeResult& size) {
    return size.search != nullptr && std::ranges::any_of(size.search->worst, &WorstLaw::at_edge);
  });
}

std::string say_failed_audits(const CellResult& outcome) {
  const auto failed = [](const SiteResult& site) { return site.audit != nullptr && !site.audit->passed; };
  return sizes_where(outcome, [&](const SizeResult& size) { return std::ranges::any_of(size.sites, failed); });
}

std::string say_bound_ratios(const CellResult& outcome) {
  std::vector<double> ratios;
  for (const SizeResult& size : outcome.sizes) {
    if (const auto ratio = ratio_to_lower_bound(size)) ratios.push_back(*ratio);
  }
  if (ratios.empty()) return "";
  const auto [least, most] = std::ranges::minmax(ratios);
  return fmt::format("${:.2f}$ to ${:.2f}${}", least, most, least < 1 ? ", with Monte Carlo error" : "");
}

bool any_running(const StudyResult& result, const std::function<bool(const Cell&)>& test) {
  return std::ranges::any_of(
      result.cells, [&](const Cell& cell) { return cell.runs() && test(cell); }, &CellResult::cell);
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
  const bool large = sizes.back() > kLargestPlainSize;
  const std::string text = sizes.size() <= kMostListedSizes
                               ? sizes_where(outcome, [](const SizeResult&) { return true; })
                               : fmt::format("{} sizes from $n =$ {} to {}", sizes.size(),
                                             latex_size(sizes.front(), large), latex_size(sizes.back(), large));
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

std::string say_sampling(const CellResult& outcome) {
  return outcome.cell.sampling == Sampling::points ? "point by point" : "as counts of each label in bins";
}

std::string say_loss(const CellResult& outcome) {
  static const std::map<std::string, std::string> formulas{{"hinge", R"(\max(1 - u, 0))"},
                                                           {"least-squares", "(1 - u)^2"},
                                                           {"r-norm", R"(\max(1 - u, 0)^r)"},
                                                           {"exp-hinge", R"(\max(e^{1 - u} - 1, 0))"},
                                                           {"logistic", R"(\log(1 + e^{-u}))"}};
  if (!outcome.cell.has_loss) return "";
  const std::string name = outcome.cell.loss->name();
  return fmt::format("the {} loss{}", name, formulas.contains(name) ? ", $\\phi(u) = " + formulas.at(name) + "$" : "");
}

}  // namespace

std::string search_paragraph(const StudyResult& result) {
  std::string text = sentence(
      result, "For each learner, size and risk, the distribution with the largest mean excess risk was sought among",
      say_candidates);
  if (!text.empty()) {
    text +=
        "The search used no theorem's exponent, and pilot samples of its own: the risks reported come from fresh "
        "ones.\n";
    if (any_running(result, [](const Cell& cell) { return cell.laws->choice == Laws::Choice::scales; })) {
      text +=
          "Every other scale was tried first (fewer where the risk at stake is far above the lower bound), down to "
          "where the risk at stake is below the worst so far, and then "
          "the neighbours of the worst.\n";
    }
    if (any_running(result, [](const Cell& cell) { return cell.laws->choice == Laws::Choice::listed; })) {
      text += "Every listed distribution was tried first on equally many samples.\n";
    }
    text += sentence(
        result,
        R"(Samples were then doubled for the worst candidate, until its standard error was 2\% of its mean, and for
any that might be 2\% worse within two standard errors, up to)",
        say_pilot_samples);
    text += sentence(result, "The search ended at the edge of its range at", say_edges);
  }
  if (any_running(result, [](const Cell& cell) { return cell.laws->all.front().scale.has_value(); })) {
    text += R"(On average over the signs, no learner has a smaller excess 0-1 risk than a majority vote in each cube.
The expected risk of that vote, at its own worst scale if the scale is not fixed, is therefore a \emph{lower bound} on the
worst case of every learner.
)";
    text += sentence(result, "Over the sizes, the ratio of the mean excess 0-1 risk to it was", say_bound_ratios);
  }
  return text;
}

std::string sampling_paragraph(const StudyResult& result) {
  std::string text = sentence(result, "We fitted at", say_sizes) + sentence(result, "Samples were drawn", say_sampling);
  if (any_running(result, [](const Cell& cell) { return cell.sampling == Sampling::counts; })) {
    text +=
        R"(The counts are those of $n$ independent points, drawn by binomial splitting, and the learner was fitted to them
as weighted points. The bins are no wider than the learner's kernel or cubes.
)";
  }
  if (any_running(result, needs_audit)) {
    text += fmt::format(
        "At each size, the numerical accuracy of the fits was audited on a separate sample: tighter settings{} may "
        "move "
        "its excess risks by at most {:g}\\%.\n",
        any_running(result, [](const Cell& cell) { return cell.sampling == Sampling::counts; }) ? " and finer bins"
                                                                                                : "",
        100 * kAuditTolerance);
    text += sentence(result, "The audit \\textbf{failed} at", say_failed_audits);
  }
  text +=
      sentence(result, "The random seed was", [](const CellResult& cell) { return std::to_string(cell.cell.seed); });
  text +=
      R"(The excess 0-1 risk of a fit $f$ is $E [ |2 \eta(X) - 1| ;\ \mathrm{sign} f(X) \ne \mathrm{sign} (2 \eta(X) - 1) ]$.
)";
  text += sentence(result, R"(Its excess surrogate risk is $E \phi(Y f(X)) - \inf_h E \phi(Y h(X))$, for)", say_loss);
  text += "Risks were found by numerical integration against the known distribution.\n";
  if (result.failed() > 0) {
    text += fmt::format("Of {} fits, {} failed and were left out, not redrawn.\n", result.fits(), result.failed());
  }
  return text;
}

std::string verdict_paragraph(const StudyResult& result) {
  std::string text = sentence(
      result,
      R"(The exponent $\hat\beta$ is minus the slope of an unweighted regression, on $\log n$, of the logarithm of)",
      say_slope);
  text +=
      R"(Its 95\% interval carries the Monte Carlo error by the delta method, with Student's $t$ and Satterthwaite's degrees of freedom,
and is widened by $\sqrt{\max(1, \mathrm{RSS} / \mathrm{E}[\mathrm{RSS}])}$ where the points leave the line.
)";
  text +=
      sentence(result, R"(The verdict sets that interval beside theory's $\beta$, with the tolerance)",
               [](const CellResult& cell) { return fmt::format("$\\delta =$ {}", cell.cell.expectation.tolerance); });
  text +=
      R"(It is \emph{tight} if the interval lies within $\beta \pm \delta$, \emph{faster} if it lies above $\beta + \delta$,
\emph{consistent} if it otherwise lies above $\beta - \delta$, and \emph{slower} if it lies below $\beta - \delta$.
A risk \emph{vanishes} if it is zero from some size on, in too many samples for luck.
Anything else is \emph{inconclusive}, as is a pass that rare large errors could undo; \emph{n/a} means that no theorem bounds that risk.
A faster rate agrees with an upper bound, and a slower one over a finite range of $n$ does not refute it.
A verdict speaks of the power of $n$ alone.
)";
  text += sentence(result,
                   "Over these sizes, the theorem's logarithmic factor allows more slope than the tolerance, namely",
                   say_log_allowance);
  text +=
      sentence(result, R"(A \textbf{violation} is a risk below the lower bound, which no learner can have:)",
               [](const CellResult& cell) {
                 return std::ranges::any_of(cell.rows, &RateRow::violation) ? "those numbers cannot be trusted" : "";
               });
  return text;
}

}  // namespace svmrates
