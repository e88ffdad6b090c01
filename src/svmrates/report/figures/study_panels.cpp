#include "svmrates/report/figures/study_panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "svmrates/report/phrases.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {
namespace {

Figure laid_out_panels(const StudyResult& result, const StudyPanels& panels, bool stacked) {
  const int count = static_cast<int>(panels.risks.size());
  const int height = panels.frame.top + panels.frame.height + kAxisTitlesHeight;
  FigureBuilder figure = study_figure(result, stacked ? narrow_name(panels.name) : panels.name, panels.subject,
                                      stacked ? count * height : height, stacked ? kPanelWidth : count * kPanelWidth);
  Frame frame = panels.frame;
  for (const Risk risk : panels.risks) {
    figure.panel(frame);
    figure.heading(to_string(risk));
    panels.draw(figure, risk, frame);
    (stacked ? frame.top : frame.left) += stacked ? height : kPanelWidth;
  }
  panels.annotate(figure);
  return figure.finish(panels.caption);
}

}  // namespace

Figure panelled_figure(const StudyResult& result, const StudyPanels& panels) {
  Figure figure = laid_out_panels(result, panels, /*stacked=*/false);
  if (panels.risks.size() > 1) figure.narrow_script = laid_out_panels(result, panels, /*stacked=*/true).script;
  return figure;
}

std::string narrow_name(const std::string& name) { return ".narrow-" + name; }

bool is_row_of(const RateRow& row, Risk risk) {
  return row.kind && (row.kind == Risk::zero_one) == (risk == Risk::zero_one);
}

std::vector<Risk> risks_shown_by(const CellGroup& cells) {
  const auto most = std::ranges::max(cells, {}, [](const CellResult* cell) { return cell->shown_risks().size(); });
  return {most->shown_risks().begin(), most->shown_risks().end()};
}

void note_theorems(FigureBuilder& figure, const StudyResult& result, const CellGroup& cells) {
  std::map<std::string, std::set<std::size_t>> qualified;
  for (const CellResult* cell : cells) {
    for (const RateRow& row : cell->rows) {
      const std::string title = theorem_title(cell->cell, row.theorem);
      if (row.theory && title != row.theorem) qualified[title].insert(cell_number(result, *cell));
    }
  }
  for (const auto& [title, numbers] : qualified) {
    figure.note(numbers.size() == cells.size() ? fmt::format("Theory: {}.", title)
                                               : fmt::format("Theory in {}: {}.", cells_text(numbers), title));
  }
}

void legend_for_bars(FigureBuilder& figure) { figure.legend("± two standard errors", "yerrorbars lc rgb grey pt 0"); }

}  // namespace svmrates
