// Measured beta over the exponents of a learner's two hyperparameters: the first across, the second up.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "svmrates/learners/learning_method.hpp"
#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/figures/study_panels.hpp"
#include "svmrates/report/figures/tics.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {
namespace {

// The pixels that a tile needs to hold its beta.
constexpr double kLabelledTileWidth = 27;
constexpr double kLabelledTileHeight = 14;

// The values that one exponent takes. A tile reaches halfway to its neighbours.
struct SweptAxis {
  std::set<double> values;
  std::optional<double> promised;  // by the theorem

  [[nodiscard]] Extent tile(double value) const {
    const auto at = values.find(value);
    const double below = at == values.begin() ? 2 * value - *std::next(at) : *std::prev(at);
    const double above = std::next(at) == values.end() ? 2 * value - below : *std::next(at);
    return {(below + value) / 2, (value + above) / 2};
  }

  [[nodiscard]] Extent range() const {
    Extent all{tile(*values.begin()).low, tile(*values.rbegin()).high};
    if (promised) all.cover({*promised});
    return all.padded(0.02, 0);
  }

  [[nodiscard]] bool has_steps_of(double least, int pixels) const {
    const double step = least / pixels * (range().high - range().low);
    return std::ranges::adjacent_find(values, [&](double low, double high) { return high - low < step; }) ==
           values.end();
  }

  void set_up(FigureBuilder& figure, char axis, int pixels) const {
    figure.linear_axis(axis, range());
    figure.command(
        fmt::format("set {}tics {}", axis, tics_at({axis, range(), pixels}, {values.begin(), values.end()})));
  }
};

struct Sweep {
  CellGroup cells;
  SweptAxis across;
  SweptAxis up;
};

const PowerLawValue& across_value(const CellResult& cell) { return cell.cell.schedule->values.front(); }
const PowerLawValue& up_value(const CellResult& cell) { return cell.cell.schedule->values.back(); }

std::vector<Sweep> find_sweeps(const StudyResult& result) {
  std::map<std::tuple<std::string, Values, Values, Values, std::vector<std::size_t>>, Sweep> by_rest;
  for (const CellResult& outcome : result.cells) {
    const Cell& cell = outcome.cell;
    if (!cell.schedule || cell.schedule->values.size() != 2 || !cell.runs() || cell.is_control()) continue;
    Values rest = cell.spec.schedule;
    for (const PowerLawValue& value : cell.schedule->values) rest.erase(value.hyperparameter.name + "_exponent");
    if (rest.size() == cell.spec.schedule.size()) continue;
    Sweep& sweep = by_rest[{cell.distribution_identity, cell.spec.general, cell.spec.learner, rest, cell.spec.sizes}];
    const auto same_tile = [&](const CellResult* other) {
      return across_value(*other).exponent == across_value(outcome).exponent &&
             up_value(*other).exponent == up_value(outcome).exponent;
    };
    if (std::ranges::any_of(sweep.cells, same_tile)) continue;
    sweep.cells.push_back(&outcome);
    sweep.across.values.insert(across_value(outcome).exponent);
    sweep.up.values.insert(up_value(outcome).exponent);
  }
  std::vector<Sweep> sweeps;
  for (const auto& [rest, sweep] : by_rest) {
    if (sweep.cells.size() >= 4 && sweep.across.values.size() > 1 && sweep.up.values.size() > 1)
      sweeps.push_back(sweep);
  }
  std::ranges::sort(sweeps, {}, [](const Sweep& sweep) { return sweep.cells.front(); });
  return sweeps;
}

std::string exponent_title(const Hyperparameter& one) {
  if (one.name == "lambda") return "a, in λ ∝ n^−a";
  return one.name == "gamma" ? "b, in γ ∝ n^b" : "exponent of n in " + one.name;
}

void draw_tiles(FigureBuilder& figure, const Sweep& sweep, Risk risk, Extent betas, Frame frame) {
  DataBlock tiles(fmt::format("{}: the two exponents, the tile's four edges, beta, low, high", to_string(risk)));
  DataBlock blanks("exponents with no slope");
  for (const CellResult* cell : sweep.cells) {
    const double a = across_value(*cell).exponent;
    const double b = up_value(*cell).exponent;
    const Extent across = sweep.across.tile(a);
    const Extent up = sweep.up.tile(b);
    if (const auto& slope = cell->curve(risk).fit.slope) {
      tiles.add({a, b, across.low, across.high, up.low, up.high, slope->beta, slope->low, slope->high});
    } else {
      blanks.add({a, b});
    }
  }
  figure.layer(blanks, "with points lc rgb grey pt 2 ps dot");
  if (!blanks.empty()) figure.legend("no slope", "points lc rgb grey pt 2 ps dot");
  if (tiles.empty()) return;
  const std::string data = figure.store(tiles);
  figure.layer(data + " using 1:2:3:4:5:6:7 with boxxyerror fill solid noborder lc palette");
  figure.legend("a schedule, coloured by its measured β", "boxes fill solid noborder lc rgb \"#21918C\"");
  if (!sweep.across.has_steps_of(kLabelledTileWidth, frame.width) ||
      !sweep.up.has_steps_of(kLabelledTileHeight, frame.height)) {
    return;
  }
  figure.layer(fmt::format(
      R"({} using 1:2:(sprintf("%.2f", abs($7) < 0.005 ? 0 : $7)):($7 < {:.6g} ? 0xFFFFFF : 0) with labels textcolor rgb variable font ",9")",
      data, (betas.low + betas.high) / 2));
}

void draw_promised(FigureBuilder& figure, const Sweep& sweep, const Cell& cell) {
  DataBlock own("the theorem's exponents");
  own.add({*sweep.across.promised, *sweep.up.promised});
  figure.command("set style circle radius graph 0.07 nowedge");
  figure.layer(own, "using 1:2 with circles lc rgb red lw 2.5");
  const Rate& rate = *cell.source->claim.rate;
  figure.legend(fmt::format("the schedule of {}, which {} β = {:.3f}", theorem_title(cell, cell.source->theorem),
                            rate.is_theorem ? "promises" : "aims at", rate.beta),
                "points lc rgb red pt 6 ps 1.5 * dot lw 1.5");
}

Figure sweep_figure(const StudyResult& result, Sweep sweep, std::size_t number) {
  const Cell& first = sweep.cells.front()->cell;
  const Hyperparameter& across = across_value(*sweep.cells.front()).hyperparameter;
  const Hyperparameter& up = up_value(*sweep.cells.front()).hyperparameter;
  const ExponentsByName promised = first.source ? exponents_of(first.source->claim) : ExponentsByName{};
  const bool has_promise = promised.contains(across.name) && promised.contains(up.name);
  if (has_promise) {
    sweep.across.promised = promised.at(across.name);
    sweep.up.promised = promised.at(up.name);
  }
  std::set<std::size_t> numbers;
  Extent betas;
  for (const CellResult* cell : sweep.cells) {
    numbers.insert(cell_number(result, *cell));
    for (const Risk risk : cell->shown_risks()) {
      if (const auto& slope = cell->curve(risk).fit.slope) betas.cover({slope->beta});
    }
  }
  const auto draw = [&](FigureBuilder& figure, Risk risk, Frame frame) {
    sweep.across.set_up(figure, 'x', frame.width);
    sweep.up.set_up(figure, 'y', frame.height);
    figure.axis_titles(exponent_title(across), exponent_title(up));
    colour_scale(figure, betas, frame);
    draw_tiles(figure, sweep, risk, betas, frame);
    if (has_promise) draw_promised(figure, sweep, first);
  };
  const auto annotate = [&](FigureBuilder& figure) {
    if (has_promise) figure.mark("Every other schedule is overridden: the theorem promises nothing for it.");
  };
  return panelled_figure(
      result,
      {.name = fmt::format("sweep-{}", number),
       .subject = fmt::format("measured β by schedule, {}, {} ({})", first.label.substr(0, first.label.find(',')),
                              first.has_loss ? first.loss->name() : first.learner_name(), cells_text(numbers)),
       .risks = risks_shown_by(sweep.cells),
       .frame = kScaledPanelFrame,
       .draw = draw,
       .annotate = annotate,
       .caption = "Measured β for each pair of exponents of the schedule. The table has the intervals."});
}

}  // namespace

std::vector<Figure> sweep_figures(const StudyResult& result) {
  std::vector<Figure> figures;
  for (const Sweep& sweep : find_sweeps(result)) figures.push_back(sweep_figure(result, sweep, figures.size() + 1));
  return figures;
}

}  // namespace svmrates
