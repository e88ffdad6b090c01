#pragma once

#include <filesystem>
#include <string>
#include <vector>

// A figure is ours if its script starts with the line that save_figure() wrote.
namespace svmrates {

bool is_saved_figure(const std::filesystem::path& folder, const std::string& name);
// Their names, in order.
std::vector<std::string> saved_figures(const std::filesystem::path& folder);

// Removes NAME.svg and NAME.pdf.
void remove_drawings(const std::filesystem::path& folder, const std::string& name);

}  // namespace svmrates
