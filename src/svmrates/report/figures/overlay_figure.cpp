// Every cell's excess risk on one plot, with theory's slope and the lower bound.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/figures/study_panels.hpp"
#include "svmrates/report/names.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostOverlaidNames = 12;
constexpr std::array kTheoryDashes{"2", "4", "5", "(14, 6)", "(2, 8)", "(14, 4, 4, 4)"};

struct OverlayLine {
  Risk risk;
  DataBlock data;
  std::string style;
  std::string legend;
};

// One theorem's beta, with the rows that it stands beside.
struct TheorySlope {
  std::string title;
  double beta;
  std::vector<std::pair<std::size_t, const RateRow*>> rows = {};  // after the position of their cell
};

class Overlay {
 public:
  Overlay(const StudyResult& result, CellGroup cells) : result_(result), cells_(std::move(cells)), names_(result) {
    for (const CellResult* cell : cells_) {
      for (const Risk risk : cell->shown_risks()) cover(cell->curve(risk).fit);
    }
    add_theory_slopes();
    add_lower_bounds();
  }

  [[nodiscard]] Figure figure() const {
    return panelled_figure(
        result_, {.name = "overlay",
                  .subject = names_.shared().empty() ? "excess risk" : "excess risk; " + names_.shared(),
                  .risks = risks_shown_by(cells_),
                  .frame = named() ? kPanelFrame : kScaledPanelFrame,
                  .draw = [this](FigureBuilder& figure, Risk risk, Frame frame) { draw(figure, risk, frame); },
                  .annotate = [this](FigureBuilder& figure) { annotate(figure); },
                  .caption = fmt::format("Every cell's excess risk against n, {}. Theory gives a slope and no "
                                         "constant, so its line starts from a first point.",
                                         named() ? "with bars of two standard errors" : "coloured by its measured β")});
  }

 private:
  [[nodiscard]] bool named() const { return cells_.size() <= kMostOverlaidNames; }

  void cover(const RateFit& fit) {
    if (fit.slope) betas_.cover({fit.slope->beta});
    for (const SizeSummary& point : fit.points) {
      has_zeros_ = has_zeros_ || !is_positive(point);
      if (is_positive(point)) risks_.cover({point.value});
    }
  }

  [[nodiscard]] std::vector<TheorySlope> distinct_slopes() const {
    std::vector<TheorySlope> slopes;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      for (const RateRow& row : cells_[i]->rows) {
        if (!row.theory || std::ranges::none_of(cells_[i]->fit_of(row).points, is_positive)) continue;
        const std::string title = theorem_title(cells_[i]->cell, row.theorem);
        auto same = std::ranges::find_if(
            slopes, [&](const TheorySlope& slope) { return slope.title == title && slope.beta == *row.theory; });
        if (same == slopes.end()) same = slopes.insert(same, {title, *row.theory});
        same->rows.emplace_back(i, &row);
      }
    }
    return slopes;
  }

  // From the highest of the first points of its rows.
  void add_theory_line(const TheorySlope& slope, Risk risk, const std::string& style, const std::string& legend) {
    const SizeSummary* start = nullptr;
    double last = 0;
    for (const auto& [position, row] : slope.rows) {
      if (!is_row_of(*row, risk)) continue;
      const std::vector<SizeSummary>& points = cells_[position]->fit_of(*row).points;
      const SizeSummary& first = *std::ranges::find_if(points, is_positive);
      if (start == nullptr || first.value > start->value) start = &first;
      last = std::max(last, points.back().n);
    }
    if (start == nullptr) return;
    const double end = start->value * std::pow(last / start->n, -slope.beta);
    DataBlock line(fmt::format("{}: n, the slope of {}", to_string(risk), slope.title));
    line.add({start->n, start->value});
    line.add({last, end});
    risks_.cover({end});
    lines_.push_back({risk, line, style, legend});
  }

  void add_theory_slopes() {
    std::vector<TheorySlope> slopes = distinct_slopes();
    const bool only_extremes = !named() && slopes.size() > kTheoryDashes.size();
    if (only_extremes) {
      std::ranges::stable_sort(slopes, {}, &TheorySlope::beta);
      slopes.erase(slopes.begin() + 1, slopes.end() - 1);
    }
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      const TheorySlope& slope = slopes[i];
      const bool of_one_cell = named() && slope.rows.front().first == slope.rows.back().first;
      const std::string style = fmt::format("lines {} dt {} lw 1.3",
                                            of_one_cell ? series_colour(slope.rows.front().first) : "lc rgb \"black\"",
                                            kTheoryDashes.at(i % kTheoryDashes.size()));
      const char* which = !only_extremes ? "slope of" : i == 0 ? "theory's least slope," : "theory's greatest slope,";
      for (const Risk risk : kFollowedRisks) {
        add_theory_line(slope, risk, style,
                        fmt::format("{} {}: β = {}", which, slope.title, theory_text(slope.beta, {})));
      }
    }
  }

  // Cells on one distribution share a bound.
  void add_lower_bounds() {
    std::map<std::string, std::map<std::size_t, double>> bounds;
    std::map<std::size_t, std::string> by_first_cell;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const std::string& identity = cells_[i]->cell.distribution_identity;
      for (const SizeResult& size : cells_[i]->sizes) {
        if (!(size.lower_bound > 0)) continue;
        if (!bounds.contains(identity)) by_first_cell[i] = identity;
        bounds[identity][size.n] = *size.lower_bound;
        risks_.cover({*size.lower_bound});
      }
    }
    for (const auto& [position, identity] : by_first_cell) {
      DataBlock line(fmt::format("n, the lower bound for cell {}", cell_number(result_, *cells_[position])));
      for (const auto& [n, bound] : bounds.at(identity)) line.add({static_cast<double>(n), bound});
      const auto shares_it = [&bounded = identity](const CellResult* cell) {
        return cell->cell.distribution_identity == bounded;
      };
      const bool own_colour = named() && !std::ranges::all_of(cells_, shares_it);
      lines_.push_back(
          {Risk::zero_one, line,
           own_colour ? fmt::format("lines {} lw 0.7", series_colour(position))
                      : fmt::format("lines lc rgb \"black\" lw {}", bounds.size() > 1 ? 0.7 : 1.8),
           own_colour ? "lower bound for " + names_.of(*cells_[position]) : "lower bound for every learner"});
    }
  }

  void draw_named(FigureBuilder& figure, Risk risk) const {
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const CellResult& cell = *cells_[i];
      if (std::ranges::count(cell.shown_risks(), risk) == 0) continue;
      DataBlock bars(fmt::format("{}, cell {}: {}: n, value, two standard errors below and above", to_string(risk),
                                 cell_number(result_, cell), names_.of(cell)));
      for (const SizeSummary& point : cell.curve(risk).fit.points) {
        if (is_positive(point)) bars.add(error_bar(point));
      }
      const std::string style = series_style(i) + (off_schedule(cell.cell) ? " dt 3" : "");
      const bool overridden = off_schedule(cell.cell) && !cell.cell.is_control();
      figure.layer(bars, "with yerrorlines " + style);
      figure.legend(names_.of(cell) + (overridden ? " (overridden)" : ""), "linespoints " + style);
    }
  }

  // Too many cells to name: each is a line, in the colour of its slope.
  void draw_by_slope(FigureBuilder& figure, Risk risk) const {
    std::map<std::string, DataBlock> by_style;
    figure.legend("a cell, coloured by its measured β", "lines lc rgb \"#21918C\"");
    for (const CellResult* cell : cells_) {
      if (std::ranges::count(cell->shown_risks(), risk) == 0) continue;
      const RateFit& fit = cell->curve(risk).fit;
      const std::string style =
          fmt::format("using 1:2{}{}", fit.slope ? ":3 with lines lc palette" : " with lines lc rgb grey",
                      off_schedule(cell->cell) ? " dt 3" : "");
      DataBlock& lines =
          by_style.try_emplace(style, fmt::format("{}: n, value, beta, cell", to_string(risk))).first->second;
      const auto number = static_cast<double>(cell_number(result_, *cell));
      for (const SizeSummary& point : fit.points) {
        if (is_positive(point)) lines.add({point.n, point.value, fit.slope ? fit.slope->beta : kNaN, number});
      }
      lines.lift_pen();
      if (!fit.slope) figure.legend("no slope", "lines lc rgb grey");
      if (off_schedule(cell->cell)) figure.legend("overridden schedule, or a control", "lines lc rgb \"#21918C\" dt 3");
    }
    for (const auto& [style, lines] : by_style) figure.layer(lines, style);
  }

  void draw(FigureBuilder& figure, Risk risk, Frame frame) const {
    size_axis(figure, cells_);
    figure.log_axis('y', risks_.log_padded(0.06, 2));
    figure.axis_titles("n", "excess risk");
    if (named()) {
      draw_named(figure, risk);
    } else {
      colour_scale(figure, betas_, frame);
      draw_by_slope(figure, risk);
    }
    for (const OverlayLine& line : lines_) {
      if (line.risk == risk) figure.layer(line.data, "with " + line.style);
    }
  }

  void annotate(FigureBuilder& figure) const {
    for (const OverlayLine& line : lines_) figure.legend(line.legend, line.style);
    if (named()) legend_for_bars(figure);
    if (has_zeros_) figure.mark("Excess risks of zero are not shown.");
  }

  const StudyResult& result_;
  CellGroup cells_;
  CellNames names_;
  Extent risks_;
  Extent betas_;
  bool has_zeros_ = false;
  std::vector<OverlayLine> lines_;
};

}  // namespace

std::optional<Figure> overlay_figure(const StudyResult& result) {
  CellGroup cells;
  for (const CellResult& cell : result.cells) {
    if (!cell.curve(Risk::zero_one).fit.points.empty()) cells.push_back(&cell);
  }
  if (cells.empty()) return {};
  return Overlay(result, std::move(cells)).figure();
}

}  // namespace svmrates
