// The first replicate's sample and fitted boundary beside the Bayes boundary, from the snapshots in the store.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/figures/study_panels.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/study/measure/snapshot.hpp"
#include "svmrates/study/plan/laws.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kLargestRedrawnSample = std::size_t{1} << 20;
constexpr std::size_t kShownPointsPerAxis = 125;
constexpr int kBayesGridSide = 128;
constexpr std::string_view kFittedStyle = "lines lc rgb \"black\" lw 1.4";

constexpr int kLinePanelHeight = 136;
// The last size gets the large one.
constexpr std::array kSmallPlaneFrames{Frame{70, 24, 145, 145}, Frame{239, 24, 145, 145}};
constexpr int kLargePlaneSide = 314;
constexpr int kSmallPlanesHeight = 196;

struct Scene {
  const Cell& cell;
  Box window;  // of the snapshots
  Box view;    // the part that is shown
  Points grid;
};

std::vector<const FitRecord*> pictured_fits(const CellResult& cell, std::size_t grid_size) {
  std::vector<const FitRecord*> fits;
  for (const SizeResult& size : cell.sizes) {
    if (size.fits.empty()) continue;
    const FitRecord* fit = size.fits.front();
    if (fit->succeeded() && fit->snapshot.size() == grid_size) fits.push_back(fit);
  }
  if (fits.size() > 3) fits = {fits.front(), fits[fits.size() / 2], fits.back()};  // an extension adds snapshots
  return fits;
}

bool in_window(Point point, const Box& window) {
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    if (point[axis] < window.low[axis] || point[axis] > window.high[axis]) return false;
  }
  return true;
}

// Draws the first points that are in the window, and says how many. They are independent, so that thins them fairly.
std::string draw_sample(FigureBuilder& figure, const Scene& scene, const FitRecord& fit) {
  if (fit.n > kLargestRedrawnSample || scene.cell.sampling == Sampling::counts) {
    return fmt::format("n = {} (no points)", size_text(fit.n));
  }
  const Sample sample = scene.cell.draw(fit.n, fit.replicate);
  std::array classes{DataBlock(fmt::format("n = {}: points with y = +1", fit.n)),
                     DataBlock(fmt::format("n = {}: points with y = -1", fit.n))};
  std::size_t shown = 0;
  for (std::size_t i = 0; i < sample.size() && shown < kShownPointsPerAxis * scene.view.low.size(); ++i) {
    const Point x = sample.x[i];
    if (!in_window(x, scene.view)) continue;
    classes.at(sample.y[i] > 0 ? 0 : 1).add({x[0], x.size() == 2 ? x[1] : 1.7 * sample.y[i]});
    ++shown;
  }
  for (const bool positive : {true, false}) {
    const std::string style = positive ? "points lc rgb blue pt 1 ps 0.7 * dot" : "points lc rgb red pt 6 ps 0.6 * dot";
    figure.layer(classes.at(positive ? 0 : 1), "with " + style);
    figure.legend(positive ? "y = +1" : "y = −1", style);
  }
  return shown == fit.n ? fmt::format("n = {}", fit.n) : fmt::format("n = {} ({} shown)", fit.n, shown);
}

// Where the line through neighbouring values crosses zero.
DataBlock crossings(std::string_view description, const Points& grid, const std::vector<double>& values) {
  DataBlock block(description);
  for (std::size_t i = 1; i < values.size(); ++i) {
    if ((values[i - 1] >= 0) == (values[i] >= 0)) continue;
    block.add({std::lerp(grid[i - 1][0], grid[i][0], values[i - 1] / (values[i - 1] - values[i]))});
  }
  return block;
}

DataBlock graph_of(std::string_view description, const Points& grid, const std::vector<double>& values) {
  DataBlock block(description);
  for (std::size_t i = 0; i < values.size(); ++i) block.add({grid[i][0], values[i]});
  return block;
}

void draw_on_line(FigureBuilder& figure, const Scene& scene, const std::vector<const FitRecord*>& fits) {
  const std::vector<double> margins = scene.cell.distribution->margin(scene.grid);
  const std::string margin = figure.store(graph_of("x, 2 eta - 1", scene.grid, margins));
  const DataBlock bayes = crossings("the Bayes boundary", scene.grid, margins);
  const std::string bayes_data = bayes.empty() ? "" : figure.store(bayes);
  const std::string margin_style = "filledcurves y=0 lc rgb \"#D4D4D4\"";
  const std::string bayes_style = "lc rgb green dt 2";
  const std::string crossing_style = "points lc rgb \"black\" pt 7 ps 0.7 * dot";
  figure.command("set yrange [-2:2]; set ytics (-1, 0, 1)");
  for (std::size_t i = 0; i < fits.size(); ++i) {
    const FitRecord& fit = *fits[i];
    figure.panel({36, 22 + kLinePanelHeight * static_cast<int>(i), 348, 90});
    figure.linear_axis('x', {scene.window.low[0], scene.window.high[0]});
    if (i + 1 == fits.size()) figure.axis_titles("x", "");
    figure.layer(fmt::format("{} with {}", margin, margin_style));
    if (!bayes.empty())
      figure.layer(fmt::format("{} using 1:(-2):(0):(4) with vectors nohead {}", bayes_data, bayes_style));
    figure.layer(graph_of(fmt::format("n = {}: x, f", fit.n), scene.grid, fit.snapshot),
                 fmt::format("with {}", kFittedStyle));
    figure.layer(crossings("its zeros", scene.grid, fit.snapshot), "using 1:(0) with " + crossing_style);
    figure.heading(draw_sample(figure, scene, fit));
  }
  figure.legend("fitted f", kFittedStyle);
  figure.legend("fitted boundary", crossing_style);
  figure.legend("2η − 1", "boxes fill solid noborder lc rgb \"#D4D4D4\"");
  figure.legend("Bayes boundary", "lines " + bayes_style);
}

// Finer than the snapshots, since the Bayes boundary may have corners.
std::vector<double> margin_in_view(const Scene& scene) {
  const auto along = [&](std::size_t axis, int step) {
    return std::lerp(scene.view.low[axis], scene.view.high[axis], step / (kBayesGridSide - 1.0));
  };
  Points grid{.dimension = 2};
  for (int index = 0; index < kBayesGridSide * kBayesGridSide; ++index) {
    grid.push_back(std::array{along(0, index % kBayesGridSide), along(1, index / kBayesGridSide)});
  }
  return scene.cell.distribution->margin(grid);
}

// Has gnuplot trace into `table` the zero contour of values on a square grid over the box. False if there is none.
bool trace_contour(FigureBuilder& figure, const Box& box, const std::vector<double>& values, const std::string& table) {
  const auto [low, high] = std::ranges::minmax(values);
  if (low >= 0 || high < 0) return false;
  const auto side = static_cast<std::ptrdiff_t>(std::lround(std::sqrt(values.size())));
  DataBlock matrix(fmt::format("values for {}: x1 runs along a row", table));
  for (auto row = values.begin(); row != values.end(); row += side) matrix.add({row, row + side});
  const auto coordinate = [&](std::size_t axis) {
    const double step = (box.high[axis] - box.low[axis]) / static_cast<double>(side - 1);
    return fmt::format("({:.10g} + ${} * {:.10e})", box.low[axis], axis + 1, step);
  };
  figure.command(fmt::format("set table {}; splot {} matrix using {}:{}:3 with lines; unset table", table,
                             figure.store(matrix), coordinate(0), coordinate(1)));
  return true;
}

void draw_on_plane(FigureBuilder& figure, const Scene& scene, const std::vector<const FitRecord*>& fits) {
  const std::string bayes_style = "lines lc rgb \"#8FD6C1\" lw 3";
  figure.command("set contour; unset surface; set cntrparam levels discrete 0");
  const bool has_boundary = trace_contour(figure, scene.view, margin_in_view(scene), "$bayes");
  // All are traced first, since tracing writes its numbers in the format of the axes' labels.
  std::vector<bool> traced(fits.size());
  for (std::size_t i = 0; i < fits.size(); ++i) {
    traced[i] = trace_contour(figure, scene.window, fits[i]->snapshot, fmt::format("$fitted{}", fits[i]->n));
  }
  figure.command("set border 15");
  for (std::size_t i = 0; i < fits.size(); ++i) {
    const bool last = i + 1 == fits.size();
    const Frame& corner = kSmallPlaneFrames.front();
    figure.panel(
        last ? Frame{corner.left, corner.top + (i > 0 ? kSmallPlanesHeight : 0), kLargePlaneSide, kLargePlaneSide}
             : kSmallPlaneFrames.at(i));
    figure.linear_axis('x', {scene.view.low[0], scene.view.high[0]});
    figure.linear_axis('y', {scene.view.low[1], scene.view.high[1]});
    if (last) figure.axis_titles("x₁", "x₂", 60);
    if (!last && i > 0) figure.command("set ytics (\"\" 1e300)");  // none
    if (has_boundary) figure.layer("$bayes with " + bayes_style);
    figure.heading(draw_sample(figure, scene, *fits[i]));
    if (traced[i]) figure.layer(fmt::format("$fitted{} with {}", fits[i]->n, kFittedStyle));
  }
  figure.legend("fitted boundary", kFittedStyle);
  figure.legend("Bayes boundary", bayes_style);
}

}  // namespace

std::optional<Figure> boundary_figure(const StudyResult& result, const CellResult& cell) {
  const Distribution& distribution = *cell.cell.distribution;
  if (distribution.dimension() > kLargestSnapshotDimension || cell.cell.is_control() || !cell.cell.laws->is_fixed())
    return {};
  const Box window = snapshot_window(distribution);
  Scene scene{cell.cell, window, window, snapshot_grid(distribution)};
  const std::vector<const FitRecord*> fits = pictured_fits(cell, scene.grid.size());
  if (fits.empty()) return {};
  const bool line = distribution.dimension() == 1;
  const bool corner = window.low != distribution.bounds().low;
  if (corner && !line) {  // where features shrink away from the corner, a square panel resolves only the nearer half
    for (const std::size_t axis : {0, 1}) scene.view.low[axis] = (window.low[axis] + window.high[axis]) / 2;
  }
  const int plane_height = (fits.size() > 1 ? kSmallPlanesHeight : 0) + kSmallPlaneFrames.front().top + kLargePlaneSide;
  FigureBuilder figure =
      cell_figure(result, cell, "boundary", kPanelWidth,
                  line ? kLinePanelHeight * static_cast<int>(fits.size()) + 26 : plane_height + kAxisTitlesHeight);
  (line ? draw_on_line : draw_on_plane)(figure, scene, fits);
  return figure.finish(fmt::format("The first replicate's sample, thinned, with the fitted and the Bayes boundary{}.",
                                   corner ? ", in the corner of the domain that has the coarsest features" : ""));
}

}  // namespace svmrates
