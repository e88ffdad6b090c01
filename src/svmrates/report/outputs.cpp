#include "svmrates/report/outputs.hpp"

#include "svmrates/core/files.hpp"
#include "svmrates/report/figures/gnuplot.hpp"
#include "svmrates/report/html/page.hpp"
#include "svmrates/report/latex/latex.hpp"
#include "svmrates/report/resolved_config.hpp"
#include "svmrates/report/tables/csv_tables.hpp"
#include "svmrates/report/tables/summary.hpp"

namespace svmrates {

std::vector<std::string> write_outputs(const StudyResult& result, const std::filesystem::path& folder,
                                       const OutputOptions& options) {
  // The old page and figures go first, so that a run that is cut short leaves none beside newer tables.
  std::filesystem::remove(folder / "report.html");
  std::vector<std::string> messages = remove_figures(folder / "figures");

  replace_file(folder / "resolved-config.json", resolved_config(result));
  replace_file(folder / "provenance.json", provenance_json(result));
  replace_file(folder / "fits.csv", fits_csv(result));
  replace_file(folder / "points.csv", points_csv(result));
  replace_file(folder / "pairs.csv", pairs_csv(result));
  replace_file(folder / "extensions.csv", extensions_csv(result));
  replace_file(folder / "rates.csv", rates_csv(result));
  replace_file(folder / "rates.md", summary_markdown(result));
  replace_file(folder / "rates.tex", rates_tex(result));
  replace_file(folder / "methods.tex", methods_tex(result));

  Gallery gallery{.messages = {"No figure was drawn in this run; svmrates report on the output folder draws them."}};
  if (options.figures) {
    gallery = draw_gallery(result, folder / "figures", options.threads);
    messages.insert(messages.end(), gallery.messages.begin(), gallery.messages.end());
  }
  replace_file(folder / "report.html", report_page(result, gallery));
  return messages;
}

}  // namespace svmrates
