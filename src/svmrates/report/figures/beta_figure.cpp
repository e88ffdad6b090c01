// The measured against the theoretical beta: a line for each row of a small study, and a scatter for a large one.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/figures/study_panels.hpp"
#include "svmrates/report/figures/text_layout.hpp"
#include "svmrates/report/names.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostListedRows = 12;  // on a panel
constexpr double kWidestShownHalfWidth = 0.25;
constexpr int kListLeft = 20;
constexpr int kListWidth = 360;
constexpr int kListedBarHeight = 20;

// A row that has both a theoretical and a measured beta.
struct MeasuredRow {
  const CellResult* cell;
  const RateRow* row;
  Slope slope;
  std::vector<std::string> name;  // its lines

  [[nodiscard]] double tolerance() const { return cell->cell.expectation.tolerance; }
  [[nodiscard]] int height() const { return static_cast<int>(name.size()) * kTextLineHeight + kListedBarHeight; }
};

using MeasuredRows = std::map<Risk, std::vector<MeasuredRow>>;

bool has_several_theories(const StudyResult& result) {
  std::set<std::string> titles;
  for (const CellResult& cell : result.cells) {
    for (const RateRow& row : cell.rows) {
      if (row.theory) titles.insert(theorem_title(cell.cell, row.theorem));
    }
  }
  return titles.size() > 1;
}

MeasuredRows measured_rows(const StudyResult& result, const CellNames& names) {
  const bool names_theory = has_several_theories(result);
  MeasuredRows rows;
  for (const CellResult& cell : result.cells) {
    for (const RateRow& row : cell.rows) {
      const std::optional<Slope>& slope = cell.fit_of(row).slope;
      if (!slope || !row.theory) continue;
      std::string name = names.of(cell);
      const std::string title = theorem_title(cell.cell, row.theorem);
      if (names_theory) name += name.ends_with(row.theorem) ? title.substr(row.theorem.size()) : ", beside " + title;
      rows[is_row_of(row, Risk::zero_one) ? Risk::zero_one : Risk::surrogate].push_back(
          {&cell, &row, *slope, wrapped_text(name, kListWidth, 3)});
    }
  }
  return rows;
}

// One block for each verdict's style. A row is placed at `place`: theory's beta, or its depth in the list.
class VerdictBlocks {
 public:
  void add(FigureBuilder& figure, const StudyResult& result, const MeasuredRow& one, double place) {
    const std::string columns =
        fmt::format("{}, {}: theory, measured, low, high, cell, place", one.row->risk, one.row->verdict_name());
    by_style_.try_emplace(verdict_style(figure, *one.row, one.cell->cell), columns)
        .first->second.add({*one.row->theory, one.slope.beta, one.slope.low, one.slope.high,
                            static_cast<double>(cell_number(result, *one.cell)), place});
  }

  void draw(FigureBuilder& figure, const std::string& how) const {
    for (const auto& [style, bars] : by_style_) figure.layer(bars, fmt::format("{} {}", how, style));
  }

 private:
  std::map<std::string, DataBlock> by_style_;
};

struct BetaScene {
  const StudyResult& result;
  MeasuredRows rows;
  Extent theories = {};
  Extent betas = {};
  Extent tolerances = {};

  [[nodiscard]] std::string tolerance_legend() const {
    return tolerances.low == tolerances.high ? fmt::format("tolerance ± {}", tolerances.low) : "tolerance";
  }
};

void draw_listed_betas(FigureBuilder& figure, const BetaScene& scene, Risk risk, Frame frame) {
  figure.linear_axis('x', scene.betas.padded(0.08, 0.1));
  figure.command(fmt::format("set yrange [{}:0]; unset ytics; set border 1", frame.height));
  figure.axis_titles("β", "");
  DataBlock bands("theory, place, theory less and plus the tolerance");
  VerdictBlocks blocks;
  int top = 0;
  for (const MeasuredRow& one : scene.rows.at(risk)) {
    figure.text(one.name, frame.left, frame.top + top + 2);
    top += one.height();
    const double place = top - kListedBarHeight / 2.0;
    const double theory = *one.row->theory;
    bands.add({theory, place, theory - one.tolerance(), theory + one.tolerance()});
    blocks.add(figure, scene.result, one, place);
  }
  const std::string data = figure.store(bands);
  figure.layer(data + " using 1:2:3:4:($2 - 7):($2 + 7) with boxxyerror fill solid noborder lc rgb pale");
  figure.layer(data + " using 1:($2 - 7):(0):(14) with vectors nohead lc rgb \"black\" lw 1.5");
  blocks.draw(figure, "using 2:6:3:4 with xerrorbars");
  figure.legend("95% interval", "xerrorbars lc rgb grey pt 0");
  figure.legend("theory's β", "lines lc rgb \"black\" lw 1.5");
  figure.legend(scene.tolerance_legend(), "boxes fill solid noborder lc rgb pale");
}

void draw_scattered_betas(FigureBuilder& figure, const BetaScene& scene, Risk risk) {
  figure.linear_axis('x', scene.theories.padded(0.15, 0.25));
  figure.linear_axis('y', scene.betas.padded(0.08, 0.3));
  figure.command("set samples 2");
  figure.axis_titles("theoretical β", "measured β");
  figure.layer("x with lines lc rgb grey");
  figure.legend("measured = theory", "lines lc rgb grey");
  if (scene.tolerances.low == scene.tolerances.high) {
    for (const char sign : {'-', '+'}) {
      figure.layer(fmt::format("x {} {:g} with lines lc rgb grey dt 3", sign, scene.tolerances.low));
    }
    figure.legend(scene.tolerance_legend(), "lines lc rgb grey dt 3");
  }
  figure.legend("95% interval", "yerrorbars lc rgb grey pt 0");
  VerdictBlocks blocks;
  for (const MeasuredRow& one : scene.rows.at(risk)) blocks.add(figure, scene.result, one, *one.row->theory);
  blocks.draw(figure, "using 1:2:3:4 with yerrorbars");
}

}  // namespace

std::optional<Figure> beta_figure(const StudyResult& result) {
  const CellNames names(result);
  BetaScene scene{result, measured_rows(result, names)};
  if (scene.rows.empty()) return {};
  StudyPanels panels{.name = "beta", .subject = "measured β beside theory's"};
  if (!names.shared().empty()) panels.subject += "; " + names.shared();
  std::set<const CellResult*> cells;
  bool listed = true;
  int list_height = 0;
  for (const auto& [risk, rows] : scene.rows) {
    int height = 0;
    for (const MeasuredRow& one : rows) {
      const double theory = *one.row->theory;
      const double reach = std::min(one.slope.half_width(), kWidestShownHalfWidth);
      scene.theories.cover({theory});
      scene.betas.cover(
          {theory - one.tolerance(), theory + one.tolerance(), one.slope.beta - reach, one.slope.beta + reach});
      scene.tolerances.cover({one.tolerance()});
      cells.insert(one.cell);
      height += one.height();
    }
    panels.risks.push_back(risk);
    listed = listed && rows.size() <= kMostListedRows;
    list_height = std::max(list_height, height + 4);
  }
  if (listed) panels.frame = {kListLeft, kPanelFrame.top, kListWidth, list_height};
  panels.draw = [&](FigureBuilder& figure, Risk risk, Frame frame) {
    listed ? draw_listed_betas(figure, scene, risk, frame) : draw_scattered_betas(figure, scene, risk);
  };
  panels.annotate = [&](FigureBuilder& figure) {
    if (!listed || !has_several_theories(result)) note_theorems(figure, result, {cells.begin(), cells.end()});
  };
  panels.caption =
      fmt::format("Measured β with its 95% interval, beside theory's. {}, the risk falls faster than the bound.",
                  listed ? "To the right of the band" : "Above the line");
  return panelled_figure(result, panels);
}

}  // namespace svmrates
