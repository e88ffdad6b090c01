#include "svmrates/report/figures/worst_figure.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "svmrates/report/figures/study_panels.hpp"
#include "svmrates/report/figures/text_layout.hpp"
#include "svmrates/study/plan/laws.hpp"

namespace svmrates {
namespace {

constexpr int kWorstFrameHeight = 250;
constexpr int kListedLawHeight = 40;

// Where each law that was ever the worst stands on the y axis: at its scale, or on a line of its own.
std::map<std::size_t, double> heights_of_worst_laws(const CellResult& cell) {
  const Laws& laws = *cell.cell.laws;
  std::map<std::size_t, double> heights;
  for (const SizeResult& size : cell.sizes) {
    for (const SiteResult& site : size.sites) heights[site.law] = laws.all[site.law].value;
  }
  if (laws.choice == Laws::Choice::scales) return heights;
  double line = 0;
  for (auto& [law, height] : heights) height = line++;
  return heights;
}

void set_up_scales(FigureBuilder& figure, const std::map<std::size_t, double>& heights) {
  Extent range;
  for (const auto& [law, scale] : heights) range.cover({scale});
  figure.log_axis('y', range.log_padded(0.08, 2));
  figure.axis_titles("n", "worst scale ρ");
}

// Each law's name stands above its line.
void set_up_listed_laws(FigureBuilder& figure, const Laws& laws, const std::map<std::size_t, double>& heights,
                        Frame frame) {
  figure.command(
      fmt::format("set yrange [{}:-0.75]; unset ytics; set border 1", static_cast<double>(heights.size()) - 0.75));
  figure.axis_titles("n", "");
  for (const auto& [law, line] : heights) {
    figure.text(wrapped_text(laws.all[law].name, frame.width, 1), frame.left,
                frame.top + static_cast<int>(line) * kListedLawHeight + 4);
    figure.layer(fmt::format("{} with lines lc rgb pale", line));
  }
}

}  // namespace

std::optional<Figure> worst_figure(const StudyResult& result, const CellResult& cell) {
  const Laws& laws = *cell.cell.laws;
  if (!laws.searched()) return {};
  const std::map<std::size_t, double> heights = heights_of_worst_laws(cell);
  if (heights.empty()) return {};
  const bool scales = laws.choice == Laws::Choice::scales;
  const Frame frame = scales ? Frame{kPanelFrame.left, 8, kPanelFrame.width, kWorstFrameHeight}
                             : Frame{20, 8, 360, static_cast<int>(heights.size()) * kListedLawHeight};
  FigureBuilder figure = cell_figure(result, cell, "worst", kPanelWidth, frame.top + frame.height + kAxisTitlesHeight);
  figure.panel(frame);
  size_axis(figure, {&cell});
  figure.command("set samples 2");
  scales ? set_up_scales(figure, heights) : set_up_listed_laws(figure, laws, heights, frame);

  DataBlock edges("n, height of a law at the edge of the search's range");
  for (const SizeResult& size : cell.sizes) {
    if (size.search == nullptr) continue;
    for (const WorstLaw& worst : size.search->worst) {
      if (worst.at_edge && heights.contains(worst.law)) edges.add({static_cast<double>(size.n), heights.at(worst.law)});
    }
  }
  for (const Risk risk : cell.shown_risks()) {
    DataBlock worst(fmt::format("{}: n, {}", to_string(risk), scales ? "the worst scale" : "the worst law's line"));
    for (const SizeResult& size : cell.sizes) {
      if (const SiteResult* site = size.site(risk)) worst.add({static_cast<double>(size.n), heights.at(site->law)});
    }
    // The two often coincide, so the second is a frame around the first.
    const std::string style =
        fmt::format("{} {}", scales ? "linespoints" : "points",
                    risk == Risk::zero_one ? series_style(0) : series_colour(1) + " pt 4 ps 1.3 * dot dt 2");
    figure.layer(worst, "with " + style);
    figure.legend(fmt::format("worst for the {} risk", to_string(risk)), style);
  }
  const std::string edge_style = "points lc rgb \"black\" pt 2 ps 1.5 * dot";
  figure.layer(edges, "with " + edge_style);
  if (!edges.empty()) figure.legend("at the edge of the search's range", edge_style);
  return figure.finish(fmt::format("The {} on which the search found the largest excess risk, against n.",
                                   scales ? "scale" : "distribution"));
}

}  // namespace svmrates
