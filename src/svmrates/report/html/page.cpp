#include "svmrates/report/html/page.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "svmrates/learners/learning_method.hpp"
#include "svmrates/report/escape.hpp"
#include "svmrates/report/html/html.hpp"
#include "svmrates/report/resolved_config.hpp"
#include "svmrates/report/schedules.hpp"
#include "svmrates/report/tables/reading_tables.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostUnfoldedCells = 6;

constexpr std::string_view kVerdictKey =
    "beta is the measured exponent in excess risk ∝ n^−beta. tight: its interval lies within the tolerance of theory. "
    "faster: wholly above that. consistent: not below it. slower: wholly below it. inconclusive: none of these. "
    "vanishes: the risk reaches zero. The theorems are upper bounds, so a faster rate agrees with them.";
constexpr std::string_view kAllowanceKey =
    "The log allowance is the slope that the theorem's factor (log n)^k can cost over these sizes; no verdict uses it.";

std::string titled(std::string_view tag, std::string_view title, const std::string& content) {
  return content.empty() ? "" : html_element(tag, title) + '\n' + content;
}

std::string page_section(std::string_view id, std::string_view title, const std::string& content) {
  return content.empty() ? "" : fmt::format("<section id=\"{}\">\n{}</section>\n", id, titled("h2", title, content));
}

std::string figures_of(const Gallery& gallery, std::size_t number) {
  const auto found = gallery.figures.find(number);
  return found == gallery.figures.end() ? "" : html_figures(found->second);
}

std::string verdict_badge(const std::string& verdict, const std::string& text) {
  return html_element("span", text, "verdict " + verdict) + ' ';
}

std::string page_opening(const StudyResult& result) {
  std::map<std::string, std::size_t> tally;
  for (const CellResult& cell : result.cells) {
    for (const RateRow& row : cell.rows) {
      if (cell.shows(row)) ++tally[row.verdict_name()];
    }
  }
  std::string html = html_element("h1", result.name);
  html += fmt::format("\n<p>{} cell{}, {} fits, {} failed. Verdicts: ", result.cells.size(),
                      result.cells.size() == 1 ? "" : "s", result.fits(), result.failed());
  for (const auto& [verdict, count] : tally) html += verdict_badge(verdict, fmt::format("{} {}", count, verdict));
  html += R"(</p>
<nav><a href="#verdicts">Verdicts</a><a href="#figures">Figures</a><a href="#cells">Cells</a><a href="#provenance">Provenance</a></nav>
)";
  return html + html_element("p", unfinished_warning(result), "warning") +
         html_element("p", extension_warning(result), "warning");
}

std::vector<std::string> cell_settings(const CellResult& outcome) {
  const Cell& cell = outcome.cell;
  const auto listed = [](const char* title, const Values& values) {
    std::vector<std::string> settings;
    for (const auto& [key, value] : values) settings.push_back(fmt::format("{} = {}", key, to_string(value)));
    return fmt::format("{}: {}.", title, fmt::join(settings, ", "));
  };
  std::vector<std::string> lines{listed("Distribution", cell.spec.distribution), listed("Learner", cell.spec.learner)};
  if (cell.schedule && cell.runs()) {
    std::vector<std::string> laws;
    for (const PowerLawValue& value : cell.schedule->values) laws.push_back(power_law_text(outcome, value));
    lines.push_back(fmt::format("Schedule: {}.", fmt::join(laws, " and ")));
    if (outcome.constants) lines.push_back(fmt::format("Constants: {}.", constants_origin(*cell.schedule)));
  } else if (cell.tuning) {
    lines.push_back(listed("Schedule", cell.spec.schedule));
  }
  for (const Comparison& comparison : cell.comparisons) {
    lines.push_back(fmt::format("{}: {}.", comparison.theorem, comparison.citation));
  }
  lines.push_back(fmt::format("Seed {}; tolerance {}; the slope is that of the {}.", cell.seed,
                              cell.expectation.tolerance, summary_name(cell)));
  return lines;
}

std::string cell_details(const StudyResult& result, const CellResult& cell, const Gallery& gallery) {
  const std::size_t number = cell_number(result, cell);
  std::string badges;
  std::vector<std::string> notes = cell.notes;
  for (const RateRow& row : cell.rows) {
    if (!cell.shows(row)) continue;
    if (row.verdict) badges += verdict_badge(row.verdict_name(), row.verdict_name());
    if (!row.note.empty()) notes.push_back(fmt::format("{}: {}.", row.risk, row.note));
  }
  if (cell.failed > 0) badges += verdict_badge("slower", fmt::format("{} failed", cell.failed));
  // A link unfolds a cell only if its target is in the folded part.
  return fmt::format(
             "<details{}><summary>{}. {} {}</summary>\n<div id=\"cell-{}\" style=\"scroll-margin-top: 40px\">\n",
             result.cells.size() <= kMostUnfoldedCells ? " open" : "", number, html_text(cell.cell.label), badges,
             number) +
         html_table(slope_table(cell)) + html_list(notes) + figures_of(gallery, number) +
         titled("h3", "Settings", html_list(cell_settings(cell))) +
         titled("h3", "Sizes", html_table(size_table(cell))) +
         titled("h3", "Failures", html_table(failure_table(cell))) + "</div></details>\n";
}

std::string reproduction(const StudyResult& result) {
  const auto any_cell = [&](auto test) { return std::ranges::any_of(result.cells, test, &CellResult::cell); };
  const auto has_command = [](const Cell& cell) { return cell.spec.learner.contains("command"); };
  std::string html;
  if (!result.provenance.empty() && result.provenance.back().contains("command")) {
    html +=
        titled("p", "The command that ran this study:", html_element("pre", result.provenance.back().at("command")));
  }
  if (any_cell([&](const Cell& cell) { return cell.learner->is_users_own() && !has_command(cell); })) {
    html += html_element("p", "Only the program that holds its learner can run it again.");
  } else {
    html += titled("p", "To reproduce it from the config below, which the output folder holds too:",
                   html_element("pre", fmt::format("svmrates run resolved-config.json --out reproduced{}{}",
                                                   any_cell(&Cell::is_control) ? " --controls" : "",
                                                   any_cell(has_command) ? " --allow-commands" : "")));
  }
  html += "\n<details><summary>resolved-config.json</summary><pre>";
  std::istringstream config(resolved_config(result));
  for (std::string line; std::getline(config, line);) html += html_text(line) + '\n';
  return html + "</pre></details>\n";
}

}  // namespace

std::string report_page(const StudyResult& result, const Gallery& gallery) {
  std::string figures;
  for (const std::string& message : gallery.messages) figures += html_element("p", message, "warning");
  figures += figures_of(gallery, 0);
  std::string cells = html_element("p", kAllowanceKey, "aside");
  for (const CellResult& cell : result.cells) cells += cell_details(result, cell, gallery);
  return html_document(
      result.name + ": convergence rates",
      page_opening(result) +
          page_section("verdicts", "Verdicts",
                       html_table(rate_table(result)) + html_element("p", kVerdictKey, "aside")) +
          page_section("notes", "Notes", html_list(study_notes(result))) +
          page_section("changes", "Changes since the first run", html_list(extension_lines(result))) +
          page_section("pairs", "Paired on the same samples", html_table(pair_table(result))) +
          page_section("figures", "Figures", figures) + page_section("cells", "Cells", cells) +
          page_section("provenance", "Provenance", html_table(provenance_table(result)) + reproduction(result)));
}

}  // namespace svmrates
