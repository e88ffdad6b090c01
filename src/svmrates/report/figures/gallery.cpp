#include "svmrates/report/figures/gallery.hpp"

#include <fmt/format.h>

#include <atomic>
#include <functional>
#include <future>

#include "svmrates/report/figures/figure_files.hpp"
#include "svmrates/report/figures/figures.hpp"
#include "svmrates/report/figures/gnuplot.hpp"
#include "svmrates/report/figures/study_panels.hpp"
#include "svmrates/report/figures/worst_figure.hpp"

namespace svmrates {
namespace {

// Starting gnuplot, with its fonts, costs as much as drawing a few figures.
constexpr std::size_t kFiguresForOneProcess = 6;

struct FigureJob {
  std::size_t cell = 0;
  std::function<std::optional<Figure>()> make = {};
  std::optional<Figure> figure = {};
  std::string failure = {};
};

std::vector<FigureJob> figure_jobs(const StudyResult& result) {
  std::vector<FigureJob> jobs;
  for (const auto make : {beta_figure, overlay_figure})
    jobs.push_back({.make = [&result, make] { return make(result); }});
  for (const auto make : {plane_figures, sweep_figures}) {
    for (Figure& figure : make(result)) jobs.push_back({.make = [made = std::move(figure)] { return made; }});
  }
  for (std::size_t index = 0; index < std::min(result.cells.size(), kMostPicturedCells); ++index) {
    for (const auto make : {rate_figure, compensated_figure, worst_figure, boundary_figure}) {
      jobs.push_back({index + 1, [&result, make, index] { return make(result, result.cells[index]); }});
    }
  }
  return jobs;
}

// Only the page shows it, so its files go again.
std::string draw_narrow(const Figure& figure, const std::filesystem::path& folder, Gnuplot& gnuplot) {
  if (figure.narrow_script.empty()) return "";
  const std::string name = narrow_name(figure.name);
  save_figure({.name = name, .script = figure.narrow_script, .data = figure.data}, folder);
  std::string svg = gnuplot.draw(name);
  remove_drawings(folder, name);
  for (const char* extension : {".dat", ".gp"}) std::filesystem::remove(folder / (name + extension));
  return svg;
}

void do_figure_job(FigureJob& job, const std::filesystem::path& folder, std::optional<Gnuplot>& gnuplot) {
  job.figure = job.make();
  if (!job.figure) return;
  save_figure(*job.figure, folder);
  try {
    if (gnuplot) {
      job.figure->svg = gnuplot->draw(job.figure->name);
      job.figure->narrow_svg = draw_narrow(*job.figure, folder, *gnuplot);
    }
  } catch (const std::runtime_error& error) {
    job.failure = fmt::format("{}.gp: {}", job.figure->name, error.what());
  }
  job.figure->data = std::string();
}

}  // namespace

Gallery draw_gallery(const StudyResult& result, const std::filesystem::path& folder, int threads) {
  const std::optional<std::filesystem::path> program = find_program("gnuplot", std::filesystem::current_path());
  std::vector<FigureJob> jobs = figure_jobs(result);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    std::optional<Gnuplot> gnuplot;
    if (program) gnuplot.emplace(*program, folder);
    for (std::size_t index = next++; index < jobs.size(); index = next++) do_figure_job(jobs[index], folder, gnuplot);
  };
  std::vector<std::future<void>> workers(
      std::min<std::size_t>(std::max(threads, 1), 1 + jobs.size() / kFiguresForOneProcess));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();

  Gallery gallery;
  std::vector<std::string> failures;
  for (FigureJob& job : jobs) {
    if (job.figure && !job.figure->svg.empty()) gallery.figures[job.cell].push_back(*std::move(job.figure));
    if (!job.failure.empty()) failures.push_back(job.failure);
  }
  if (!program) {
    gallery.messages.emplace_back(
        "No figure was drawn, since gnuplot is not on PATH. Install it (Debian: apt-get install gnuplot-nox; "
        "conda-forge: gnuplot), then run svmrates report on the output folder.");
  } else if (!failures.empty()) {
    gallery.messages.push_back(
        fmt::format("gnuplot failed on {} of the figures, which need version 5.4 or later with the pdfcairo terminal. "
                    "The first: {}",
                    failures.size(), failures.front()));
  }
  if (result.cells.size() > kMostPicturedCells) {
    gallery.messages.push_back(fmt::format("Only the first {} cells have figures of their own.", kMostPicturedCells));
  }
  return gallery;
}

}  // namespace svmrates
