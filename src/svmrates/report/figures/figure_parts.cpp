#include "svmrates/report/figures/figure_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "svmrates/report/figures/tics.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {
namespace {

void mark_history(FigureBuilder& figure, const StudyResult& result) {
  figure.mark(unfinished_warning(result));
  figure.mark(extension_warning(result));
}

}  // namespace

FigureBuilder study_figure(const StudyResult& result, std::string name, std::string_view subject, int panels_height,
                           int width) {
  FigureBuilder figure(std::move(name), fmt::format("{:.100}: {}", result.name, subject), width, panels_height);
  mark_history(figure, result);
  return figure;
}

FigureBuilder cell_figure(const StudyResult& result, const CellResult& cell, std::string_view kind, int width,
                          int panels_height) {
  FigureBuilder figure(fmt::format("cell-{:03}-{}", cell_number(result, cell), kind), cell.cell.label, width,
                       panels_height);
  mark_history(figure, result);
  if (cell.cell.is_control()) {
    figure.mark("A control: wrong on purpose.");
  } else if (off_schedule(cell.cell)) {
    figure.mark("The schedule is overridden: the theorem promises nothing for it.");
  }
  if (cell.failed > 0) figure.mark(fmt::format("{} of {} fits failed and are left out.", cell.failed, cell.fits));
  return figure;
}

std::string series_colour(std::size_t index) {
  constexpr std::array kColours{"blue", "red", "green", "purple", "orange", "sky"};
  return fmt::format("lc rgb {}", kColours.at(index % kColours.size()));
}

std::string series_style(std::size_t index) {
  constexpr std::array kShapes{7, 5, 9, 13, 11};
  return fmt::format("{} pt {} ps dot", series_colour(index), kShapes.at(index % kShapes.size()));
}

std::string verdict_style(FigureBuilder& figure, const RateRow& row, const Cell& cell) {
  static const std::map<std::string, std::pair<const char*, int>> styles{
      {"tight", {"green", 7}}, {"faster", {"blue", 9}},          {"consistent", {"sky", 5}},
      {"slower", {"red", 11}}, {"inconclusive", {"orange", 13}}, {"vanishes", {"purple", 15}},
      {"n/a", {"grey", 2}},    {"violation", {"red", 3}}};
  const auto [colour, shape] = styles.at(row.verdict_name());
  const bool hollow = off_schedule(cell);  // gnuplot's hollow shapes come just before its solid ones
  std::string style = fmt::format("lc rgb {} pt {} ps 1.3 * dot", colour, hollow ? shape - 1 : shape);
  figure.legend(row.verdict_name() + (!hollow             ? ""
                                      : cell.is_control() ? " (control)"
                                                          : " (overridden)"),
                "points " + style);
  return style;
}

void colour_scale(FigureBuilder& figure, Extent range, Frame frame) {
  const Extent scale = range.padded(0, 0.02);
  figure.command(
      R"(set palette defined (0 "#440154", 1 "#3B528B", 2 "#21918C", 3 "#5EC962", 4 "#E5D92B") maxcolors 24)");
  figure.command(fmt::format("set cbrange [{:.6g}:{:.6g}]", scale.low, scale.high));
  figure.command("set cbtics offset -0.6, 0 " + linear_tics({'y', scale, frame.height}));
  figure.command(fmt::format("set colorbox user origin across({}), down({}) size across(10), {} / height noborder",
                             frame.left + frame.width + 10, frame.top + frame.height, frame.height));
  figure.command(fmt::format("set label \"β\" at screen across({}), down({}) center", frame.left + frame.width + 15,
                             frame.top - 16));
}

void size_axis(FigureBuilder& figure, const CellGroup& cells, bool labelled) {
  Extent range;
  bool binary = true;
  for (const CellResult* cell : cells) {
    for (const std::size_t n : cell->cell.spec.sizes) {
      range.cover({static_cast<double>(n)});
      binary = binary && std::has_single_bit(n);
    }
  }
  figure.log_axis('x', range.log_padded(0.05, 2), binary ? 2 : 10, labelled);
}

bool is_positive(const SizeSummary& point) { return !point.zero && point.value > 0; }

std::vector<double> error_bar(const SizeSummary& point, double factor) {
  const double spread = std::isnan(point.standard_error) ? 0 : 2 * point.standard_error / point.value;
  const double ratio = std::exp(spread);
  const double value = point.value * factor;
  return {point.n, value, value / ratio, value * ratio};
}

}  // namespace svmrates
