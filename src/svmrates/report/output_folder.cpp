#include "svmrates/report/output_folder.hpp"

#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "svmrates/core/digest.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/core/files.hpp"
#include "svmrates/core/paths.hpp"
#include "svmrates/report/figures/figure_files.hpp"
#include "svmrates/study/store/store.hpp"

namespace svmrates {
namespace {

constexpr std::string_view kListHeading = "# What svmrates wrote here, by digest. It replaces no other file.\n";

// How a file of ours starts, and something that it holds.
struct FileFormat {
  std::string_view name;  // or its ending
  std::string_view opening;
  std::string_view mark;
};

constexpr std::array<FileFormat, 11> kOutputFormats{
    {{"resolved-config.json", "{", "\"decompose\": "},
     {"provenance.json", "[", "\"simd\": "},
     {"fits.csv", "family,dimension,", ",excess_zero_one,"},
     {"points.csv", "family,dimension,", ",local_slope,"},
     {"pairs.csv", "first_cell,second_cell,", ""},
     {"extensions.csv", "time,change", ""},
     {"rates.csv", "family,dimension,", ",verdict,"},
     {"rates.md", "# ", "| 95% interval "},
     {"rates.tex", "", "\\svmratesend"},
     {"methods.tex", "", "\\svmratesend"},
     {"report.html", "<!DOCTYPE html>", ": convergence rates</title>"}}};
constexpr std::array<FileFormat, 3> kFigureProductFormats{
    {{".dat", "# ", ""}, {".svg", "<?xml", "Produced by GNUPLOT"}, {".pdf", "%PDF", ""}}};
constexpr std::array kFigureNamePatterns{"overlay",           "beta",
                                         "plane-*-d[0-9]*",   "sweep-[0-9]*",
                                         "cell-[0-9]*-rate",  "cell-[0-9]*-compensated",
                                         "cell-[0-9]*-worst", "cell-[0-9]*-boundary"};

bool is_in_our_format(std::string_view name, std::string_view content) {
  const auto fits = [&](const FileFormat& format) {
    return name.ends_with(format.name) && content.starts_with(format.opening) &&
           content.find(format.mark) != std::string_view::npos;
  };
  return std::ranges::any_of(kOutputFormats, fits) || std::ranges::any_of(kFigureProductFormats, fits);
}

bool is_named_like_a_figure(const std::filesystem::path& file) {
  const std::string stem = file.stem();
  const auto has_ending = [&](const FileFormat& format) { return file.extension() == format.name; };
  const auto matches = [&](const char* pattern) { return fnmatch(pattern, stem.c_str(), 0) == 0; };
  // A copy such as sweep-1-mine.gp is not: our numbered names end in their number.
  const bool copy = (stem.starts_with("plane-") || stem.starts_with("sweep-")) &&
                    (std::isdigit(static_cast<unsigned char>(stem.back())) == 0 || stem.find("-edited-") < stem.size());
  return (file.extension() == ".gp" || std::ranges::any_of(kFigureProductFormats, has_ending)) && !copy &&
         std::ranges::any_of(kFigureNamePatterns, matches);
}

std::string list_line(const std::string& name, std::string_view content) { return digest(content) + "  " + name; }

}  // namespace

OutputFolder::OutputFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
  const std::filesystem::path list = folder_ / kListName;
  if (!is_taken(list)) return;
  const std::string text = read_file(list);
  if (!text.empty() && !text.starts_with(kListHeading)) {
    throw InputError("{}: svmrates did not write this file, and will not replace it; move it", list.string());
  }
  std::istringstream lines(text.substr(text.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) listed_.insert(line);
}

bool OutputFolder::is_listed(const std::string& name, std::string_view content) const {
  return listed_.contains(list_line(name, content));
}

bool OutputFolder::has_held_outputs() const {
  return !listed_.empty() || is_taken(store_path(folder_)) ||
         (is_taken(folder_ / "provenance.json") && is_taken(folder_ / "fits.csv"));
}

bool OutputFolder::is_users(const std::string& name) const {
  const std::filesystem::path path = folder_ / name;
  if (!is_taken(path)) return false;
  if (!is_plain_file(path)) return true;
  const std::string content = read_file(path);
  if (is_listed(name, content)) return false;
  // Where we have never been, a file in our format is a copy that the user made. A crash can leave ours empty.
  return !has_held_outputs() || !(content.empty() || is_in_our_format(name, content));
}

std::vector<std::string> OutputFolder::figure_products() const {
  std::vector<std::string> names;
  for (const std::string& figure : saved_figures(folder_ / "figures")) {
    for (const FileFormat& format : kFigureProductFormats) {
      std::string name = fmt::format("figures/{}{}", figure, format.name);
      if (is_taken(folder_ / name)) names.push_back(std::move(name));
    }
  }
  return names;
}

bool OutputFolder::has_only_figures() const {
  return !has_held_outputs() && !saved_figures(folder_ / "figures").empty();
}

void OutputFolder::require_no_users_file(bool drawing) const {
  std::vector<std::string> names = figure_products();
  for (const FileFormat& format : kOutputFormats) names.emplace_back(format.name);
  std::erase_if(names, [&](const std::string& name) { return !is_users(name); });
  if (const std::filesystem::path figures = folder_ / "figures"; drawing && is_taken(figures)) {
    std::error_code not_a_folder;
    for (const auto& entry : std::filesystem::directory_iterator(figures, not_a_folder)) {
      if (is_named_like_a_figure(entry.path()) && !is_saved_figure(figures, entry.path().stem())) {
        names.push_back("figures/" + entry.path().filename().string());
      }
    }
    if (not_a_folder) names.emplace_back("figures");
  }
  if (names.empty()) return;
  std::ranges::sort(names);
  throw InputError(
      "{}: the output folder must not hold files of your own under the names that svmrates writes, got {}. Move "
      "them, or give another --out",
      folder_.string(), fmt::join(names, ", "));
}

void OutputFolder::keep_unless_listed(const std::string& name, std::string_view replacement) {
  const std::filesystem::path path = folder_ / name;
  if (!is_taken(path)) return;
  if (is_plain_file(path)) {
    const std::string content = read_file(path);
    if (content == replacement || is_listed(name, content)) return;
  }
  const std::filesystem::path kept = free_name_like(folder_ / kKeptFolder / name);
  std::filesystem::create_directories(kept.parent_path());
  std::filesystem::rename(path, kept);
  kept_.push_back(name);
}

// The list holds both the old and the new digest while the file changes, so that a crash leaves it listed.
void OutputFolder::write(const std::string& name, std::string_view content) {
  keep_unless_listed(name, content);
  const std::string line = list_line(name, content);
  written_.insert(line);
  if (listed_.insert(line).second) save_list(listed_);
  replace_file(folder_ / name, content);
}

void OutputFolder::remove(const std::string& name) {
  keep_unless_listed(name, "");
  std::filesystem::remove(folder_ / name);
}

void OutputFolder::remove_figure_products() {
  for (const std::string& name : figure_products()) remove(name);
}

void OutputFolder::save_list(const std::set<std::string>& lines) const {
  replace_file(folder_ / kListName, fmt::format("{}{}\n", kListHeading, fmt::join(lines, "\n")));
}

std::vector<std::string> OutputFolder::finish() {
  for (const std::string& name : figure_products()) written_.insert(list_line(name, read_file(folder_ / name)));
  save_list(written_);
  return kept_;
}

}  // namespace svmrates
