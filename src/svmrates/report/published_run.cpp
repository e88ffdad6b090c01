#include "svmrates/report/published_run.hpp"

#include "svmrates/study/run/resources.hpp"

namespace svmrates {

StudyResult run_and_publish(Plan plan, const std::filesystem::path& folder, const RunOptions& options, bool figures) {
  require_free_for_outputs(folder, {.figures = figures});
  const auto write = [&](const StudyResult& result, const OutputOptions& outputs) {
    for (const std::string& message : write_outputs(result, folder, outputs)) {
      if (options.on_message) options.on_message(message);
    }
  };
  RunOptions publishing = options;
  publishing.on_start = [&](const StudyResult& result) {
    // Tables of an earlier run must not pass for this one's, should it be stopped.
    if (std::filesystem::exists(folder / "rates.csv")) write(result, {.figures = false});
    if (options.on_start) options.on_start(result);
  };
  publishing.on_finish = [&](const StudyResult& result) {
    if (options.on_finish) options.on_finish(result);
    write(result, {.figures = figures, .threads = threads_for(options)});
  };
  return run_study(std::move(plan), folder, publishing);
}

}  // namespace svmrates
