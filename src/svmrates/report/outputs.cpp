#include "svmrates/report/outputs.hpp"

#include "svmrates/core/files.hpp"
#include "svmrates/io/config.hpp"
#include "svmrates/report/csv_tables.hpp"
#include "svmrates/report/summary.hpp"

namespace svmrates {

std::vector<std::string> write_outputs(const StudyResult& result, const std::filesystem::path& folder,
                                       const OutputOptions& /*options*/) {
  replace_file(folder / "resolved-config.json", resolved_config(result));
  replace_file(folder / "provenance.json", provenance_json(result));
  replace_file(folder / "fits.csv", fits_csv(result));
  replace_file(folder / "points.csv", points_csv(result));
  replace_file(folder / "pairs.csv", pairs_csv(result));
  replace_file(folder / "rates.csv", rates_csv(result));
  replace_file(folder / "rates.md", summary_markdown(result));
  return {};
}

}  // namespace svmrates
