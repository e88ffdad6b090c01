#pragma once

#include "svmrates/report/outputs.hpp"
#include "svmrates/study/run/run.hpp"

namespace svmrates {

// run_study() as users see it: the folder is refused before any work if it holds files of theirs, and gets the tables,
// figures and page at the end. Messages go to `options.on_message`, and `options.on_finish` comes before the writing.
StudyResult run_and_publish(Plan plan, const std::filesystem::path& folder, const RunOptions& options, bool figures);

}  // namespace svmrates
