#include "svmrates/report/figures/figure_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "svmrates/core/digest.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/core/files.hpp"
#include "svmrates/core/paths.hpp"
#include "svmrates/report/figures/gnuplot.hpp"

namespace svmrates {
namespace {

// A script's first line is this and a digest of the rest. It names the file, so that a user's copy is not ours.
std::string script_signature(const std::string& name) {
  return fmt::format("# Written by svmrates. To redraw, run gnuplot {}.gp in this folder. ", name);
}

std::string short_digest(std::string_view text) { return digest(text).substr(0, 8); }

}  // namespace

bool is_saved_figure(const std::filesystem::path& folder, const std::string& name) {
  const std::filesystem::path script = folder / (name + ".gp");
  return is_plain_file(script) && read_file(script).starts_with(script_signature(name));
}

std::vector<std::string> saved_figures(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    const std::string name = entry.path().stem();
    if (entry.path().extension() == ".gp" && is_saved_figure(folder, name)) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

void remove_drawings(const std::filesystem::path& folder, const std::string& name) {
  for (const char* extension : {".svg", ".pdf"}) std::filesystem::remove(folder / (name + extension));
}

// The script comes first and goes last, so that no file of a figure is ever left without the mark of being ours.
void save_figure(const Figure& figure, const std::filesystem::path& folder) {
  for (const char* extension : {".gp", ".dat", ".svg", ".pdf"}) {
    const std::filesystem::path path = folder / (figure.name + extension);
    if (is_taken(path) && !is_saved_figure(folder, figure.name)) {
      throw InputError("{}: svmrates did not write this file, and will not replace it; move it", path.string());
    }
  }
  replace_file(folder / (figure.name + ".gp"),
               fmt::format("{}{}\n{}", script_signature(figure.name), short_digest(figure.script), figure.script));
  replace_file(folder / (figure.name + ".dat"), figure.data);
  remove_drawings(folder, figure.name);
}

std::vector<std::string> remove_figures(const std::filesystem::path& folder) {
  std::vector<std::string> messages;
  for (const std::string& name : saved_figures(folder)) {
    const std::filesystem::path path = folder / (name + ".gp");
    const std::string script = read_file(path);
    remove_drawings(folder, name);
    std::filesystem::remove(folder / (name + ".dat"));
    const std::string found = short_digest(std::string_view(script).substr(script.find('\n') + 1));
    if (script.starts_with(script_signature(name) + found)) {
      std::filesystem::remove(path);
    } else {
      const std::filesystem::path kept = free_name_like(folder / fmt::format("{}-edited-{}.gp", name, found));
      std::filesystem::rename(path, kept);
      messages.push_back(fmt::format("{} was edited, and is kept as {}", path.string(), kept.filename().string()));
    }
  }
  return messages;
}

}  // namespace svmrates
