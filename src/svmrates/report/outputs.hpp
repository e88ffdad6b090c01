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

// Writes a study's tables, figures and page into its folder, replacing each table atomically.
// Returns messages for the user, such as what to install.
std::vector<std::string> write_outputs(const StudyResult& result, const std::filesystem::path& folder,
                                       const OutputOptions& options = {});

}  // namespace svmrates
