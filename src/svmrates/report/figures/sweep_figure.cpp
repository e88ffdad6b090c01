// Measured beta over the schedule's exponents: lambda ~ n^-a across, gamma ~ n^b up.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "svmrates/report/figures/figure_parts.hpp"
#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/schedules.hpp"
#include "svmrates/report/tables/reading_tables.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostLabelledTiles = 9;  // along an axis

// The values that one exponent takes. A tile reaches halfway to its neighbours.
struct SweptAxis {
  std::set<double> values;

  [[nodiscard]] Extent tile(double value) const {
    const auto at = values.find(value);
    const double below = at == values.begin() ? 2 * value - *std::next(at) : *std::prev(at);
    const double above = std::next(at) == values.end() ? 2 * value - below : *std::next(at);
    return {(below + value) / 2, (value + above) / 2};
  }

  void set_up(FigureBuilder& figure, char axis, std::optional<double> also) const {
    Extent range{tile(*values.begin()).low, tile(*values.rbegin()).high};
    if (also) range.cover({*also});
    figure.linear_axis(axis, range.padded(0.02, 0));
    if (values.size() <= kMostLabelledTiles)
      figure.command(fmt::format("set {}tics ({:.3g})", axis, fmt::join(values, ", ")));
  }
};

struct Sweep {
  CellGroup cells;
  SweptAxis a;
  SweptAxis b;
};

std::vector<Sweep> find_sweeps(const StudyResult& result) {
  std::map<std::tuple<std::string, Values, Values, Values, std::vector<std::size_t>>, Sweep> by_rest;
  for (const CellResult& outcome : result.cells) {
    const Cell& cell = outcome.cell;
    Values schedule = cell.spec.schedule;
    const bool swept = schedule.erase("lambda_exponent") + schedule.erase("gamma_exponent") > 0;
    if (!swept || !cell.schedule || !cell.runs() || cell.is_control()) continue;
    const std::optional<double> a = exponent_of(outcome, "lambda");
    const std::optional<double> b = exponent_of(outcome, "gamma");
    if (!a || !b) continue;
    Sweep& sweep =
        by_rest[{cell.distribution_identity, cell.spec.general, cell.spec.learner, schedule, cell.spec.sizes}];
    sweep.cells.push_back(&outcome);
    sweep.a.values.insert(*a);
    sweep.b.values.insert(*b);
  }
  std::vector<Sweep> sweeps;
  for (const auto& [rest, sweep] : by_rest) {
    if (sweep.cells.size() >= 4 && sweep.a.values.size() > 1 && sweep.b.values.size() > 1) sweeps.push_back(sweep);
  }
  std::ranges::sort(sweeps, {}, [](const Sweep& sweep) { return sweep.cells.front(); });
  return sweeps;
}

void draw_tiles(FigureBuilder& figure, const Sweep& sweep, std::size_t side, Extent betas) {
  DataBlock tiles(fmt::format("{}: a, b, the tile's four edges, beta, low, high", kMainRisks.at(side)));
  DataBlock blanks("a, b with no slope");
  for (const CellResult* cell : sweep.cells) {
    const double a = *exponent_of(*cell, "lambda");
    const double b = *exponent_of(*cell, "gamma");
    const Extent across = sweep.a.tile(a);
    const Extent up = sweep.b.tile(b);
    if (const auto& slope = cell->curves[side].fit.slope) {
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
  if (std::max(sweep.a.values.size(), sweep.b.values.size()) > kMostLabelledTiles) return;
  figure.layer(fmt::format(
      R"({} using 1:2:(sprintf("%.2f", abs($7) < 0.005 ? 0 : $7)):($7 < {:.6g} ? 0xFFFFFF : 0) with labels textcolor rgb variable font ",9")",
      data, (betas.low + betas.high) / 2));
}

Figure sweep_figure(const StudyResult& result, const Sweep& sweep, std::size_t number) {
  const Cell& first = sweep.cells.front()->cell;
  const ScheduleExponents* promised = first.source ? first.source->schedule() : nullptr;
  std::set<std::size_t> numbers;
  Extent betas;
  for (const CellResult* cell : sweep.cells) {
    numbers.insert(cell_number(result, *cell));
    for (std::size_t side = 0; side < kMainRisks.size(); ++side) {
      if (const auto& slope = cell->curves[side].fit.slope) betas.cover({slope->beta});
    }
  }
  const std::string subject =
      fmt::format("measured β by schedule, {}, {} (cells {})", first.label.substr(0, first.label.find(',')),
                  first.loss->name(), number_ranges(numbers));
  FigureBuilder figure = study_figure(result, fmt::format("sweep-{}", number), subject, 366);
  sweep.a.set_up(figure, 'x', promised != nullptr ? std::optional(promised->lambda_exponent) : std::nullopt);
  sweep.b.set_up(figure, 'y', promised != nullptr ? std::optional(promised->gamma_exponent) : std::nullopt);
  for (std::size_t side = 0; side < kMainRisks.size(); ++side) {
    figure.panel(side_frame(side, 290));
    figure.heading(kMainRisks.at(side));
    figure.command(side == 0 ? R"(set xlabel "a, in λ ∝ n^{−a}"; set ylabel "b, in γ ∝ n^{b}")" : "unset ylabel");
    colour_scale(figure, betas, side_frame(1, 290));
    draw_tiles(figure, sweep, side, betas);
    if (promised == nullptr) continue;
    DataBlock own("the theorem's a and b");
    own.add({promised->lambda_exponent, promised->gamma_exponent});
    figure.command("set style circle radius graph 0.06 nowedge");
    figure.layer(own, "using 1:2 with circles lc rgb red lw 2.5");
    figure.legend(fmt::format("the schedule of {}, which promises β = {:.3f}", first.source->theorem,
                              first.source->claim.rate->beta),
                  "points lc rgb red pt 6 ps 1.5 * dot lw 1.5");
  }
  if (promised != nullptr) figure.mark("Every other schedule is overridden: the theorem promises nothing for it.");
  return figure.finish("Measured β for each pair of exponents of the schedule. The table has the intervals.");
}

}  // namespace

std::vector<Figure> sweep_figures(const StudyResult& result) {
  std::vector<Figure> figures;
  for (const Sweep& sweep : find_sweeps(result)) figures.push_back(sweep_figure(result, sweep, figures.size() + 1));
  return figures;
}

}  // namespace svmrates
