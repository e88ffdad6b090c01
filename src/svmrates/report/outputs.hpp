#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "svmrates/study/results/results.hpp"

namespace svmrates {

struct OutputOptions {
  bool figures = true;  // if not, those of an earlier run are removed, and the page has none
  int threads = 1;      // gnuplot processes at once
};

// Throws InputError if the folder holds a file of the user's own under a name that write_outputs() would write.
void require_free_for_outputs(const std::filesystem::path& folder, const OutputOptions& options = {});

// Writes a study's tables, figures and page into its folder, replacing each table atomically.
// Returns messages for the user, such as what to install. No file of the user's is lost: the folder is refused as
// above, and an output that was edited is moved to svmrates-kept/.
std::vector<std::string> write_outputs(const StudyResult& result, const std::filesystem::path& folder,
                                       const OutputOptions& options = {});

}  // namespace svmrates
