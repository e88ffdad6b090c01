#include "svmrates/report/figures/gnuplot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "svmrates/core/digest.hpp"
#include "svmrates/core/files.hpp"
#include "svmrates/core/text.hpp"

namespace svmrates {
namespace {

constexpr CommandProcess::Seconds kTimeForFigure{120};

// A script's first line is this and a digest of the rest. It names the file, so that a user's copy is not ours.
std::string script_signature(const std::string& name) {
  return fmt::format("# Written by svmrates. To redraw, run gnuplot {}.gp in this folder. ", name);
}

std::string short_digest(std::string_view text) { return digest(text).substr(0, 8); }

void remove_drawings(const std::filesystem::path& folder, const std::string& name) {
  for (const char* extension : {".svg", ".pdf"}) std::filesystem::remove(folder / (name + extension));
}

void erase_each(std::string& text, std::string_view unwanted) {
  for (std::size_t at = 0; (at = text.find(unwanted, at)) != std::string::npos;) text.erase(at, unwanted.size());
}

// Half of what gnuplot writes is empty groups, and attributes that repeat a default or the font.
std::string lean_svg(const std::string& svg) {
  constexpr std::string_view kFont = R"( font-family="sans-serif")";
  std::string lean;
  std::size_t open_group = std::string::npos;  // where the last line starts, if it only opened a group
  std::istringstream lines(svg);
  for (std::string line; std::getline(lines, line);) {
    line = trim(line);
    if (line.empty() || line == "<title>Gnuplot</title>") continue;
    if (line == "</g>" && open_group != std::string::npos) {
      lean.resize(std::exchange(open_group, std::string::npos));
      continue;
    }
    if (line.starts_with("<g id=\"gnuplot_plot")) line.resize(line.find('>') + 1);  // drops a tooltip
    if (!line.starts_with("<text>") || line.starts_with("<text><tspan")) {
      for (const std::string_view unwanted : {std::string_view(R"( stroke-linecap="butt" stroke-linejoin="miter")"),
                                              std::string_view(R"( stroke-width="1.00")"), kFont}) {
        erase_each(line, unwanted);
      }
    }
    if (line == "<svg") line += kFont;
    open_group = line.starts_with("<g fill") && line.find('>') + 1 == line.size() ? lean.size() : std::string::npos;
    lean += line + '\n';
  }
  return lean;
}

// Spaces take the date's place, so that the offsets in the file stay true.
std::string without_date(std::string pdf) {
  const std::size_t start = pdf.rfind("/CreationDate (");
  const std::size_t end = pdf.find(')', start);
  if (end != std::string::npos) pdf.replace(start, end + 1 - start, end + 1 - start, ' ');
  return pdf;
}

}  // namespace

// The script comes first and goes last, so that no file of a figure is ever left without the mark of being ours.
void save_figure(const Figure& figure, const std::filesystem::path& folder) {
  replace_file(folder / (figure.name + ".gp"),
               fmt::format("{}{}\n{}", script_signature(figure.name), short_digest(figure.script), figure.script));
  replace_file(folder / (figure.name + ".dat"), figure.data);
  remove_drawings(folder, figure.name);
}

std::vector<std::string> remove_figures(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> scripts;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    if (entry.is_regular_file() && entry.path().extension() == ".gp") scripts.push_back(entry.path());
  }
  std::ranges::sort(scripts);
  std::vector<std::string> messages;
  for (const auto& path : scripts) {
    const std::string name = path.stem();
    const std::string script = read_file(path);
    if (!script.starts_with(script_signature(name))) continue;
    remove_drawings(folder, name);
    std::filesystem::remove(folder / (name + ".dat"));
    const std::string found = short_digest(std::string_view(script).substr(script.find('\n') + 1));
    if (script.starts_with(script_signature(name) + found)) {
      std::filesystem::remove(path);
    } else {
      const std::filesystem::path kept = folder / fmt::format("{}-edited-{}.gp", name, found);
      std::filesystem::rename(path, kept);
      messages.push_back(fmt::format("{} was edited, and is kept as {}", path.string(), kept.filename().string()));
    }
  }
  return messages;
}

// Given a file, even a pipe, gnuplot exits at the first error. -d keeps a user's own defaults out of the results.
void Gnuplot::run_script(const std::string& name) {
  if (!process_ || process_->failed()) {
    process_ = std::make_unique<CommandProcess>(CommandLine{program_, {"gnuplot", "-d", "/dev/stdin"}, folder_});
  }
  process_->allow(kTimeForFigure);
  process_->exchange(fmt::format("load '{}.gp'\nset print '-'\nprint 'done'\n", name),
                     [](std::string_view line) { return line != "done"; });
}

std::string Gnuplot::draw(const std::string& name) {
  try {
    run_script(name);
    const std::filesystem::path stem = folder_ / name;
    std::string svg = lean_svg(read_file(stem.string() + ".svg"));
    replace_file(stem.string() + ".svg", svg);
    replace_file(stem.string() + ".pdf", without_date(read_file(stem.string() + ".pdf")));
    return svg;
  } catch (const std::runtime_error&) {
    remove_drawings(folder_, name);
    throw;
  }
}

}  // namespace svmrates
