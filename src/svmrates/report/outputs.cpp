#include "svmrates/report/outputs.hpp"

#include <fmt/ranges.h>

#include "svmrates/report/figures/gnuplot.hpp"
#include "svmrates/report/html/page.hpp"
#include "svmrates/report/latex/latex.hpp"
#include "svmrates/report/output_folder.hpp"
#include "svmrates/report/resolved_config.hpp"
#include "svmrates/report/tables/csv_tables.hpp"
#include "svmrates/report/tables/summary.hpp"

namespace svmrates {

namespace {

std::string kept_files_notice(const std::filesystem::path& folder, const std::vector<std::string>& names) {
  return fmt::format("{}: {} edited, or written by an earlier version, and kept in {}/", folder.string(),
                     names.size() == 1 ? names.front() + " was" : fmt::format("{} files were", names.size()),
                     OutputFolder::kKeptFolder);
}

}  // namespace

void require_free_for_outputs(const std::filesystem::path& folder, const OutputOptions& options) {
  OutputFolder(folder).require_no_users_file(options.figures);
}

std::vector<std::string> write_outputs(const StudyResult& result, const std::filesystem::path& folder,
                                       const OutputOptions& options) {
  OutputFolder output(folder);
  // Programs that call save_figure() themselves leave such folders. What is in doubt there is kept, and not refused.
  if (!output.has_only_figures()) output.require_no_users_file(options.figures);

  // The old page and figures go first, so that a run that is cut short leaves none beside newer tables.
  output.remove("report.html");
  output.remove_figure_products();
  std::vector<std::string> kept = remove_figures(folder / "figures");

  output.write("resolved-config.json", resolved_config(result));
  output.write("provenance.json", provenance_json(result));
  output.write("fits.csv", fits_csv(result));
  output.write("points.csv", points_csv(result));
  output.write("pairs.csv", pairs_csv(result));
  output.write("extensions.csv", extensions_csv(result));
  output.write("rates.csv", rates_csv(result));
  output.write("rates.md", summary_markdown(result));
  output.write("rates.tex", rates_tex(result));
  output.write("methods.tex", methods_tex(result));

  std::vector<std::string> messages;
  Gallery gallery{.messages = {"No figure was drawn in this run; svmrates report on the output folder draws them."}};
  if (options.figures) {
    gallery = draw_gallery(result, folder / "figures", options.threads);
    messages = gallery.messages;
  }
  output.write("report.html", report_page(result, gallery));
  if (const auto names = output.finish(); !names.empty()) kept.push_back(kept_files_notice(folder, names));
  if (!kept.empty()) messages.insert(messages.begin(), fmt::format("{}", fmt::join(kept, "\n")));
  return messages;
}

}  // namespace svmrates
