#include "svmrates/report/html/page.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "svmrates/learners/learning_method.hpp"
#include "svmrates/report/escape.hpp"
#include "svmrates/report/html/embedding.hpp"
#include "svmrates/report/html/html.hpp"
#include "svmrates/report/html/page_parts.hpp"
#include "svmrates/report/latex/latex.hpp"
#include "svmrates/report/names.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/resolved_config.hpp"
#include "svmrates/report/schedules.hpp"
#include "svmrates/report/tables/csv_tables.hpp"
#include "svmrates/report/tables/shared_columns.hpp"
#include "svmrates/report/tables/summary.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostUnfoldedCells = 6;

constexpr std::string_view kNoScriptNotice =
    "<noscript><p class=\"warning\">These cells' figures and the downloads need JavaScript. The output folder holds "
    "them too.</p></noscript>\n";

bool is_folded(const StudyResult& result) { return result.cells.size() > kMostUnfoldedCells; }

std::string titled(std::string_view tag, std::string_view title, const std::string& content) {
  return content.empty() ? "" : html_element(tag, title) + '\n' + content;
}

std::string page_section(std::string_view id, std::string_view title, const std::string& content) {
  return content.empty() ? "" : fmt::format("<section id=\"{}\">\n{}</section>\n", id, titled("h2", title, content));
}

std::string figures_of(const Gallery& gallery, std::size_t number, bool packed = false) {
  const auto found = gallery.figures.find(number);
  return found == gallery.figures.end() ? "" : (packed ? packed_figures : html_figures)(found->second);
}

std::string verdict_badge(const std::string& verdict, const std::string& text) {
  return html_element("span", text, "verdict " + verdict) + ' ';
}

std::map<std::string, std::size_t> verdict_counts(const StudyResult& result) {
  std::map<std::string, std::size_t> counts;
  for (const CellResult& cell : result.cells) {
    for (const RateRow& row : cell.rows) {
      if (cell.shows(row)) ++counts[row.verdict_name()];
    }
  }
  return counts;
}

std::string page_opening(const StudyResult& result) {
  std::string html = html_element("h1", result.name);
  html += fmt::format("\n<p>{} cell{}, {} fits, {} failed. Verdicts:", result.cells.size(),
                      result.cells.size() == 1 ? "" : "s", result.fits(), result.failed());
  for (const auto& [verdict, count] : verdict_counts(result)) {
    html += fmt::format(R"( <a class="verdict {0}" href="#{1}">{2} {0}</a>)", verdict, verdict_anchor(verdict), count);
  }
  html += R"(</p>
<nav><a href="#verdicts">Verdicts</a><a href="#downloads">Downloads</a><a href="#figures">Figures</a><a href="#cells">Cells</a><a href="#provenance">Provenance</a></nav>
)";
  return html + html_element("p", unfinished_warning(result), "warning") +
         html_element("p", extension_warning(result), "warning");
}

std::string filtered_rates(const StudyResult& result) {
  std::string options;
  for (const auto& [verdict, count] : verdict_counts(result)) options += html_element("option", verdict);
  const auto [rates, caption] = differing_rates(result);
  return fmt::format(
             R"(<p id="filters" hidden><input id="words" type="search" aria-label="Filter the rows" placeholder="Filter: a word, or cell=3">
<select id="verdict" aria-label="Verdict"><option value="">all verdicts</option>{}</select> <output id="shown"></output></p>
)",
             options) +
         html_element("p", caption) + html_table(rates);
}

std::string download_links(const StudyResult& result) {
  std::string links;
  const auto offer = [&](std::string_view name, const std::string& content) {
    const bool packed = is_folded(result);
    links += fmt::format("<a download=\"{0}\" {1}{2}\">{0}</a>\n", name,
                         packed ? "data-file=\"" : "href=\"data:application/octet-stream;base64,",
                         packed ? deflated(content) : base64(content));
  };
  offer("rates.csv", rates_csv(result));
  offer("points.csv", points_csv(result));
  if (!result.pairs.empty()) offer("pairs.csv", pairs_csv(result));
  offer("rates.md", summary_markdown(result));
  offer("rates.tex", rates_tex(result));
  offer("methods.tex", methods_tex(result));
  return fmt::format("<p id=\"downloads\" class=\"downloads\">Download: {}</p>\n", links);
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
    std::vector<std::string> constants;
    for (const PowerLawValue& value : cell.schedule->values) {
      const Hyperparameter& one = value.hyperparameter;
      laws.push_back(power_law_text(outcome, value));
      constants.push_back(
          fmt::format("{} = {:.4g}", one.constant_symbol(), constant_of(outcome, one.name).value_or(kNaN)));
    }
    lines.push_back(fmt::format("Hyperparameters: {}.", fmt::join(laws, " and ")));
    if (outcome.constants)
      lines.push_back(
          fmt::format("Constants: {} ({}).", fmt::join(constants, " and "), constants_origin(*cell.schedule)));
  } else if (cell.tuning) {
    lines.push_back(listed("Hyperparameters", cell.spec.schedule));
  }
  for (const Comparison& comparison : cell.comparisons) {
    lines.push_back(fmt::format("{}: {}.", theorem_title(cell, comparison.theorem), comparison.citation));
  }
  lines.push_back(fmt::format("Seed {}; samples as {}; tolerance {}; the slope is that of the {}.", cell.seed,
                              cell.sampling == Sampling::counts ? "counts" : "points", cell.expectation.tolerance,
                              summary_name(cell)));
  return lines;
}

std::string cell_details(const StudyResult& result, const CellResult& cell, const std::string& name,
                         const Gallery& gallery) {
  const std::size_t number = cell_number(result, cell);
  std::string badges;
  std::vector<std::string> notes = cell.notes;
  for (const RateRow& row : cell.rows) {
    if (!cell.shows(row)) continue;
    if (row.verdict || row.violation) badges += verdict_badge(row.verdict_name(), row.verdict_name());
    if (!row.note.empty()) notes.push_back(fmt::format("{}: {}.", row.risk, row.note));
  }
  if (cell.failed > 0) badges += verdict_badge("slower", fmt::format("{} failed", cell.failed));
  // A link unfolds a cell only if its target is in the folded part.
  return fmt::format(
             "<details{0}><summary>{1}. {2} {3}</summary>\n<div id=\"cell-{1}\">\n"
             "<p><a href=\"#row-{1}\">↑ Back to its row in the table</a></p>\n",
             is_folded(result) ? "" : " open", number, html_text(name), badges) +
         html_table(slope_table(cell)) + html_list(notes) + figures_of(gallery, number, is_folded(result)) +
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
  const CellNames names(result);
  std::string cells(is_folded(result) ? kNoScriptNotice : "");
  for (const CellResult& cell : result.cells) cells += cell_details(result, cell, names.of(cell), gallery);
  return html_document(
      result.name + ": convergence rates",
      page_opening(result) + page_section("key", "Key", page_key(result)) +
          page_section("verdicts", "Verdicts", filtered_rates(result) + download_links(result)) +
          page_section("notes", "Notes", html_list(study_notes(result))) +
          page_section("changes", "Changes since the first run", html_list(extension_lines(result))) +
          page_section("pairs", "Paired on the same samples", html_table(pair_table(result))) +
          page_section("figures", "Figures", figures.empty() ? html_element("p", "No cell has a fit yet.") : figures) +
          page_section("cells", "Cells", cells) +
          page_section("provenance", "Provenance", html_table(provenance_table(result)) + reproduction(result)));
}

}  // namespace svmrates
