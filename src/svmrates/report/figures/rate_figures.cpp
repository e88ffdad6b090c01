// A cell's excess risk along n: as it is, with its local slopes, and multiplied by n^beta.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/figures/study_panels.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {
namespace {

constexpr Frame kRiskFrame{kPanelFrame.left, 8, kPanelFrame.width, 230};
constexpr Frame kLocalSlopeFrame{kPanelFrame.left, 258, kPanelFrame.width, 100};
constexpr int kRatePanelsHeight = kLocalSlopeFrame.top + kLocalSlopeFrame.height + kAxisTitlesHeight;
constexpr std::string_view kBarColumns = "n, value, and two standard errors below and above";

std::vector<SizeSummary> positive_points(const RateFit& fit) {
  std::vector<SizeSummary> points;
  std::ranges::copy_if(fit.points, std::back_inserter(points), is_positive);
  return points;
}

// A dash pattern for each of the cell's theorems.
std::string theory_style(const CellResult& cell, const RateRow& row) {
  const auto& theorems = cell.cell.comparisons;
  const auto position = std::ranges::find(theorems, row.theorem, &Comparison::theorem) - theorems.begin();
  return fmt::format("lines {} dt {} lw 1.2", series_colour(row.curve), 2 + position % 4);
}

std::string curve_legend(const CellResult& cell, std::size_t index) {
  const auto& [risk, fit] = cell.curves[index];
  if (fit.vanishes_from) {
    return fmt::format("{}: zero from n = {}", risk, size_text(static_cast<std::size_t>(*fit.vanishes_from)));
  }
  if (!fit.slope) return risk + ": no slope";
  const std::optional<int> decimals = curve_decimals(cell, index);
  return fmt::format("{}: β = {} {}", risk, rounded_beta(*fit.slope, decimals), rounded_interval(*fit.slope, decimals));
}

void draw_curve(FigureBuilder& figure, const CellResult& cell, std::size_t index, Extent& range) {
  const RiskCurve& curve = cell.curves[index];
  DataBlock bars(fmt::format("{}: {}", curve.risk, kBarColumns));
  DataBlock line(curve.risk + ": n, fitted line");
  DataBlock decay(curve.risk + ": n, fitted exp(-c n^r)");
  for (const SizeSummary& point : positive_points(curve.fit)) {
    const std::vector<double> bar = error_bar(point);
    bars.add(bar);
    range.cover({bar[2], bar[3]});
    if (const auto& slope = curve.fit.slope) {
      line.add({point.n, std::exp(slope->intercept - slope->beta * std::log(point.n))});
    }
    if (const auto& fast = curve.fit.faster_than_power) {
      decay.add({point.n, std::exp(fast->log_constant - fast->c * std::pow(point.n, fast->r))});
    }
  }
  const std::string decay_style = fmt::format("lines {} lw 0.6", series_colour(index));
  figure.layer(line, fmt::format("with lines {} lw 1.5", series_colour(index)));
  figure.layer(decay, "with " + decay_style);
  figure.layer(bars, "with yerrorbars " + series_style(index));
  figure.legend(curve_legend(cell, index), (line.empty() ? "points " : "linespoints lw 1.5 ") + series_style(index));
  if (!decay.empty()) figure.legend(curve.risk + ": faster than any power", decay_style);
}

// Theory gives no constant, so its line starts from the first point.
void draw_theory(FigureBuilder& figure, const CellResult& cell, const RateRow& row, Extent& range) {
  const std::vector<SizeSummary> points = positive_points(cell.fit_of(row));
  if (!row.theory || points.empty()) return;
  const double last = cell.fit_of(row).points.back().n;
  const double end = points.front().value * std::pow(last / points.front().n, -*row.theory);
  DataBlock line(fmt::format("{}: n, the slope of {}", row.risk, row.theorem));
  line.add({points.front().n, points.front().value});
  line.add({last, end});
  range.cover({end});
  figure.layer(line, "with " + theory_style(cell, row));
  figure.legend(fmt::format("{}: β = {} ({})", theorem_title(cell.cell, row.theorem),
                            theory_text(*row.theory, curve_decimals(cell, row.curve)), row.verdict_name()),
                theory_style(cell, row));
}

void draw_lower_bound(FigureBuilder& figure, const CellResult& cell, Extent& range) {
  const std::string style = R"(lines lc rgb "black" lw 1)";
  DataBlock line("n, the lower bound on every learner's zero-one risk");
  for (const SizeResult& size : cell.sizes) {
    if (!(size.lower_bound > 0)) continue;
    line.add({static_cast<double>(size.n), *size.lower_bound});
    range.cover({*size.lower_bound});
  }
  figure.layer(line, "with " + style);
  if (!line.empty()) figure.legend("lower bound on the zero-one risk", style);
}

// A zero has no logarithm, but must not pass unseen: it gets an arrowhead at the foot of the axes.
void draw_zeros(FigureBuilder& figure, const CellResult& cell, Extent axis) {
  for (std::size_t index = 0; index < cell.shown_curves().size(); ++index) {
    const double height = axis.low * std::pow(axis.high / axis.low, 0.02 + 0.03 * static_cast<double>(index));
    DataBlock zeros(cell.curves[index].risk + ": n at which it is not positive, height of the mark");
    for (const SizeSummary& point : cell.curves[index].fit.points) {
      if (!is_positive(point)) zeros.add({point.n, height});
    }
    const std::string style = fmt::format("points {} pt 10 ps dot", series_colour(index));
    figure.layer(zeros, "with " + style);
    if (!zeros.empty()) figure.legend(cell.curves[index].risk + ": zero or below", style);
  }
}

void draw_local_slopes(FigureBuilder& figure, const CellResult& cell) {
  Extent range;
  for (const RateRow& row : cell.rows) {
    if (!row.theory) continue;
    range.cover({*row.theory});
    figure.layer(fmt::format("{:.6g} with {}", *row.theory, theory_style(cell, row)));
  }
  for (std::size_t index = 0; index < cell.shown_curves().size(); ++index) {
    const auto& [risk, fit] = cell.curves[index];
    DataBlock slopes(risk + ": geometric mean of two sizes, local slope, two standard errors");
    for (std::size_t i = 1; i < fit.points.size(); ++i) {
      const std::optional<Estimate>& slope = fit.points[i].local_slope;
      if (!slope) continue;
      const double bar = std::isnan(slope->error) ? 0 : 2 * slope->error;
      slopes.add({std::sqrt(fit.points[i - 1].n * fit.points[i].n), slope->value, bar});
      range.cover({slope->value - bar, slope->value + bar});
    }
    // Side by side, so that no bar hides another.
    const double span = static_cast<double>(cell.sizes.back().n) / static_cast<double>(cell.sizes.front().n);
    const double place = static_cast<double>(index) - static_cast<double>(cell.shown_curves().size() - 1) / 2;
    const double shift = std::pow(span, 0.01 * place);
    figure.layer(slopes, fmt::format("using ($1 * {:.3f}):2:3 with yerrorbars {}", shift, series_style(index)));
  }
  figure.linear_axis('y', range.padded(0.08, 0.1));
}

}  // namespace

std::optional<Figure> rate_figure(const StudyResult& result, const CellResult& cell) {
  if (std::ranges::all_of(cell.curves, [](const RiskCurve& curve) { return curve.fit.points.empty(); })) return {};
  FigureBuilder figure = cell_figure(result, cell, "rate", kPanelWidth, kRatePanelsHeight);
  figure.panel(kRiskFrame);
  size_axis(figure, {&cell}, /*labelled=*/false);
  Extent range;
  for (std::size_t index = 0; index < cell.shown_curves().size(); ++index) {
    draw_curve(figure, cell, index, range);
    for (const RateRow& row : cell.rows) {
      if (row.curve == index) draw_theory(figure, cell, row, range);
    }
  }
  draw_lower_bound(figure, cell, range);
  const Extent axis = range.log_padded(0.08, 2);
  draw_zeros(figure, cell, axis);
  figure.log_axis('y', axis);
  figure.axis_titles("", summary_name(cell.cell) + " of the excess risk");
  legend_for_bars(figure);

  figure.panel(kLocalSlopeFrame);
  size_axis(figure, {&cell});
  figure.axis_titles("n", "local slope");
  draw_local_slopes(figure, cell);
  return figure.finish(
      "Excess risk against n, with bars of two standard errors, the fitted line (solid) and theory's slope (dashed, "
      "from the first point). Beneath: the slope between neighbouring sizes.");
}

std::optional<Figure> compensated_figure(const StudyResult& result, const CellResult& cell) {
  FigureBuilder figure = cell_figure(result, cell, "compensated", kPanelWidth, kRatePanelsHeight);
  figure.panel(
      {kRiskFrame.left, kRiskFrame.top, kRiskFrame.width, kRatePanelsHeight - kAxisTitlesHeight - kRiskFrame.top});
  const bool judged = std::ranges::any_of(cell.rows, [](const RateRow& row) { return row.theory.has_value(); });
  Extent range;
  std::size_t series = 0;
  for (const RateRow& row : cell.rows) {
    const RateFit& fit = cell.fit_of(row);
    const std::vector<SizeSummary> points = positive_points(fit);
    if (points.empty() || !cell.shows(row) || (judged ? !row.theory : !fit.slope)) continue;
    const double beta = judged ? *row.theory : fit.slope->beta;
    DataBlock bars(fmt::format("{} times n^{:.6g}: {}", row.risk, beta, kBarColumns));
    for (const SizeSummary& point : points) {
      const std::vector<double> bar = error_bar(point, std::pow(point.n, beta));
      bars.add(bar);
      range.cover({bar[2], bar[3]});
    }
    const double level = points.front().value * std::pow(points.front().n, beta);
    figure.layer(fmt::format("{:.6e} with lines {} dt 2", level, series_colour(series)));
    figure.layer(bars, "with yerrorlines " + series_style(series));
    figure.legend(fmt::format("{}: β = {:.3f} ({}){}", row.risk, beta,
                              judged ? theorem_title(cell.cell, row.theorem) : "fitted; no theorem",
                              points.size() < fit.points.size() ? ", where it is not zero" : ""),
                  "linespoints " + series_style(series));
    ++series;
  }
  if (series == 0) return {};
  size_axis(figure, {&cell});
  figure.log_axis('y', range.log_padded(0.08, 3));
  figure.axis_titles("n", "excess risk × n^β", 74);
  figure.legend("level of the first point", "lines lc rgb grey dt 2");
  legend_for_bars(figure);
  return figure.finish(
      "Excess risk times n^β. The points stay level with the dashed line if β is the rate, and fall if the risk "
      "decays faster.");
}

}  // namespace svmrates
