// All cells on one plot: their excess risks, and their measured against their theoretical beta.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "svmrates/report/figures/figure_parts.hpp"
#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/tables/reading_tables.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostNamedCells = 12;
constexpr int kStudyPanelSide = 290;
constexpr int kStudyPanelsHeight = 366;

void overlay_named(FigureBuilder& figure, const StudyResult& result, const CellGroup& cells, std::size_t side) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (side >= cells[i]->shown_risks().size()) continue;
    const std::string name = fmt::format("{}: {}", cell_number(result, *cells[i]), cells[i]->cell.label);
    DataBlock bars(
        fmt::format("{}, cell {}: n, value, two standard errors below and above", kMainRisks.at(side), name));
    for (const SizeSummary& point : cells[i]->curves[side].fit.points) {
      if (is_positive(point)) bars.add(error_bar(point));
    }
    const std::string style = series_style(i) + (off_schedule(cells[i]->cell) ? " dt 2" : "");
    figure.layer(bars, "with yerrorlines " + style);
    figure.legend(name, "linespoints " + style);
  }
}

// Too many cells to name: each is a line, in the colour of its slope.
void overlay_by_slope(FigureBuilder& figure, const StudyResult& result, const CellGroup& cells, std::size_t side) {
  std::map<std::string, DataBlock> by_style;
  for (const CellResult* cell : cells) {
    if (side >= cell->shown_risks().size()) continue;
    const RateFit& fit = cell->curves[side].fit;
    const std::string style =
        fmt::format("using 1:2{}{}", fit.slope ? ":3 with lines lc palette" : " with lines lc rgb grey",
                    off_schedule(cell->cell) ? " dt 2" : "");
    DataBlock& lines =
        by_style.try_emplace(style, fmt::format("{}: n, value, beta, cell", kMainRisks.at(side))).first->second;
    for (const SizeSummary& point : fit.points) {
      if (!is_positive(point)) continue;
      lines.add(
          {point.n, point.value, fit.slope ? fit.slope->beta : kNaN, static_cast<double>(cell_number(result, *cell))});
    }
    lines.lift_pen();
    if (!fit.slope) figure.legend("no slope", "lines lc rgb grey");
    if (off_schedule(cell->cell)) figure.legend("overridden schedule, or a control", "lines lc rgb \"black\" dt 2");
  }
  for (const auto& [style, lines] : by_style) figure.layer(lines, style);
}

// Calls `visit` with each row that has both a theoretical and a measured beta.
template <class Visit>
void for_measured_rows(const StudyResult& result, Visit visit) {
  for (const CellResult& cell : result.cells) {
    for (const RateRow& row : cell.rows) {
      if (const auto& slope = cell.fit_of(row).slope; slope && row.theory) visit(cell, row, *slope);
    }
  }
}

void draw_betas(FigureBuilder& figure, const StudyResult& result, std::string_view risk) {
  std::map<std::string, DataBlock> by_style;
  DataBlock numbers("theory, measured, cell");
  for_measured_rows(result, [&](const CellResult& cell, const RateRow& row, const Slope& slope) {
    if (row.risk != risk) return;
    const auto number = static_cast<double>(cell_number(result, cell));
    const std::string columns = fmt::format("{}, {}: theory, measured, low, high, cell", risk, row.verdict_name());
    DataBlock& bars = by_style.try_emplace(verdict_style(figure, row, cell.cell), columns).first->second;
    bars.add({*row.theory, slope.beta, slope.low, slope.high, number});
    if (result.cells.size() <= kMostNamedCells) numbers.add({*row.theory, slope.beta, number});
  });
  for (const auto& [style, bars] : by_style) figure.layer(bars, "using 1:2:3:4 with yerrorbars " + style);
  figure.layer(numbers, "with labels left offset 0.8, 0 font \",9\"");
  if (by_style.empty()) figure.command("set label \"no slope beside a theorem\" at graph 0.5, 0.9 center front");
}

}  // namespace

std::optional<Figure> overlay_figure(const StudyResult& result) {
  CellGroup cells;
  Extent risks;
  Extent betas;
  bool zeros = false;
  for (const CellResult& cell : result.cells) {
    if (cell.curves.front().fit.points.empty()) continue;
    cells.push_back(&cell);
    for (std::size_t side = 0; side < kMainRisks.size(); ++side) {
      const RateFit& fit = cell.curves[side].fit;
      if (fit.slope) betas.cover({fit.slope->beta});
      for (const SizeSummary& point : fit.points) {
        zeros = zeros || !is_positive(point);
        if (is_positive(point)) risks.cover({point.value});
      }
    }
  }
  if (cells.empty()) return {};
  const bool named = cells.size() <= kMostNamedCells;
  FigureBuilder figure = study_figure(result, "overlay", "excess risk of every cell", kStudyPanelsHeight);
  size_axis(figure, cells);
  figure.log_axis('y', risks.log_padded(0.06, 2));
  for (std::size_t side = 0; side < kMainRisks.size(); ++side) {
    figure.panel(side_frame(side, kStudyPanelSide));
    figure.heading(kMainRisks.at(side));
    figure.command(side == 0 ? R"(set xlabel "n"; set ylabel "excess risk")" : "unset ylabel");
    if (!named) colour_scale(figure, betas, side_frame(1, kStudyPanelSide));
    (named ? overlay_named : overlay_by_slope)(figure, result, cells, side);
  }
  if (zeros) figure.mark("Excess risks of zero are not shown.");
  return figure.finish(named ? "Every cell's excess risk against n, with bars of two standard errors."
                             : "Every cell's excess risk against n, coloured by its measured β.");
}

std::optional<Figure> beta_figure(const StudyResult& result) {
  Extent theories;
  Extent measured;
  Extent tolerances;
  for_measured_rows(result, [&](const CellResult& cell, const RateRow& row, const Slope& slope) {
    constexpr double kWidestShownHalfWidth = 0.25;
    const double reach = std::min(slope.half_width(), kWidestShownHalfWidth);
    theories.cover({*row.theory});
    measured.cover({*row.theory, slope.beta - reach, slope.beta + reach});
    tolerances.cover({cell.cell.expectation.tolerance});
  });
  if (theories.empty()) return {};
  FigureBuilder figure = study_figure(result, "beta", "measured against theoretical β", kStudyPanelsHeight);
  figure.linear_axis('x', theories.padded(0.15, 0.25));
  figure.linear_axis('y', measured.padded(0.08, 0.3));
  figure.command("set samples 2");
  figure.legend("measured = theory", "lines lc rgb grey");
  for (std::size_t side = 0; side < kMainRisks.size(); ++side) {
    figure.panel(side_frame(side, kStudyPanelSide));
    figure.heading(kMainRisks.at(side));
    figure.command(side == 0 ? R"(set xlabel "theoretical β"; set ylabel "measured β")" : "unset ylabel");
    figure.layer("x with lines lc rgb grey");
    if (tolerances.low == tolerances.high) {
      for (const char sign : {'-', '+'})
        figure.layer(fmt::format("x {} {:g} with lines lc rgb grey dt 3", sign, tolerances.low));
      figure.legend(fmt::format("tolerance ± {:g}", tolerances.low), "lines lc rgb grey dt 3");
    }
    draw_betas(figure, result, kMainRisks.at(side));
  }
  return figure.finish(
      "Measured β with its 95% interval, against the theorem's. Above the line, the risk falls faster than the bound.");
}

}  // namespace svmrates
