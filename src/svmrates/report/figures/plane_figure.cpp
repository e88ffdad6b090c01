// The (alpha, kappa) plane with the regimes of the hinge-loss theorems. Each axis shows v / (v + 1), which has a
// place for 0 and for infinity.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/figures/study_panels.hpp"

namespace svmrates {
namespace {

double on_plane_axis(double exponent) { return 1 - 1 / (exponent + 1); }

// With t = kappa / (kappa + 1), alpha = (kappa + 1) / 2 is at 1 / (3 - 2t), and 1/2 + 1/kappa at (2 - t) / (2 + t).
DataBlock branch_points() {
  constexpr int kSteps = 24;
  DataBlock block("x, then y at the branch point of jankova-9 and of steinwart-scovel");
  for (int step = 0; step <= kSteps; ++step) {
    const double t = static_cast<double>(step) / kSteps;
    block.add({t, 1 / (3 - 2 * t), (2 - t) / (2 + t)});
  }
  return block;
}

void draw_regimes(FigureBuilder& figure, const std::string& data) {
  struct Region {
    const char* bounds;
    const char* colour;
    const char* meaning;
  };
  constexpr std::array kRegions{Region{"(0):(1.0 / 3)", "#FBEBD0", "α < 1/2: steinwart-scovel is better"},
                                Region{"(1.0 / 3):2", "#F1F1F1", "1/2 < α < (κ+1)/2: jankova-9, 1st branch"},
                                Region{"2:(1)", "#DCEEF9", "α > (κ+1)/2: jankova-9 = minimax line"}};
  for (const auto& [bounds, colour, meaning] : kRegions) {
    const std::string fill = fmt::format("fill solid noborder lc rgb \"{}\"", colour);
    figure.layer(fmt::format("{} using 1:{} with filledcurves {}", data, bounds, fill));
    figure.legend(meaning, "boxes " + fill);
  }
  figure.layer(data + " using 1:3 with lines lc rgb grey dt 2");
  figure.legend("α = 1/2 + 1/κ: steinwart-scovel branches", "lines lc rgb grey dt 2");
}

// Rows at one point are packed in a square about it, in the order of the table.
void draw_verdicts(FigureBuilder& figure, const CellGroup& cells, Risk risk) {
  std::map<std::pair<double, double>, std::vector<std::string>> styles_at;
  for (const CellResult* cell : cells) {
    const Exponents known = cell->cell.exponents();
    for (const RateRow& row : cell->rows) {
      if (is_row_of(row, risk))
        styles_at[{*known.kappa, *known.alpha}].push_back(verdict_style(figure, row, cell->cell));
    }
  }
  std::map<std::string, DataBlock> by_style;
  for (const auto& [place, styles] : styles_at) {
    const auto count = static_cast<double>(styles.size());
    const double columns = std::ceil(std::sqrt(count));
    const double step = std::min(0.042, 0.16 / columns);
    double position = 0;
    for (const std::string& style : styles) {
      const double across = std::fmod(position, columns) - (columns - 1) / 2;
      const double up = (std::ceil(count / columns) - 1) / 2 - std::floor(position / columns);
      by_style.try_emplace(style, fmt::format("{}: x and y of the mark, kappa, alpha", to_string(risk)))
          .first->second.add({on_plane_axis(place.first) + step * across, on_plane_axis(place.second) + step * up,
                              place.first, place.second});
      ++position;
    }
  }
  for (const auto& [style, marks] : by_style) figure.layer(marks, "using 1:2 with points " + style);
}

void draw_plane(FigureBuilder& figure, const CellGroup& cells, Risk risk) {
  figure.command("set xrange [-0.09:1.09]; set yrange [-0.09:1.09]");
  for (const char axis : {'x', 'y'}) {
    figure.command(
        fmt::format(R"(set {}tics ("0" 0, "1/4" 0.2, "1/2" 1.0 / 3, "1" 0.5, "2" 2.0 / 3, "4" 0.8, "∞" 1))", axis));
  }
  figure.axis_titles("Tsybakov exponent κ", "geometric noise exponent α", 46);
  draw_regimes(figure, figure.store(branch_points()));
  draw_verdicts(figure, cells, risk);
}

Figure plane_figure(const StudyResult& result, const std::string& family, int dimension, const CellGroup& cells) {
  return panelled_figure(
      result, {.name = fmt::format("plane-{}-d{}", family, dimension),
               .subject = fmt::format("verdicts on {}, d = {}", family, dimension),
               .risks = risks_shown_by(cells),
               .draw = [&](FigureBuilder& figure, Risk risk, Frame) { draw_plane(figure, cells, risk); },
               .annotate = [&](FigureBuilder& figure) { note_theorems(figure, result, cells); },
               .caption = "The verdicts on the (α, κ) plane, over the regimes of the hinge-loss theorems. Rows that "
                          "share a point stand side by side, in the order of the table."});
}

}  // namespace

std::vector<Figure> plane_figures(const StudyResult& result) {
  std::map<std::pair<std::string, int>, CellGroup> groups;
  for (const CellResult& cell : result.cells) {
    const Distribution& distribution = *cell.cell.distribution;
    const Exponents known = cell.cell.exponents();
    if (known.alpha && known.kappa && cell.cell.has_loss && !cell.cell.is_control()) {
      groups[{cell.cell.family(), distribution.dimension()}].push_back(&cell);
    }
  }
  std::vector<Figure> figures;
  figures.reserve(groups.size());
  for (const auto& [key, cells] : groups) figures.push_back(plane_figure(result, key.first, key.second, cells));
  return figures;
}

}  // namespace svmrates
