#include "svmrates/report/figures/figure.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "svmrates/report/escape.hpp"
#include "svmrates/report/figures/text_layout.hpp"
#include "svmrates/report/figures/tics.hpp"

namespace svmrates {
namespace {

constexpr int kTextInset = 12;
constexpr int kTitleFontSize = 12;
constexpr int kLegendSampleWidth = 48;
constexpr std::size_t kMostWrappedLines = 4;

constexpr std::string_view kScriptOpening = R"(set encoding utf8
name = "{name}"
data = name.".dat"
width = {width}.0; height = {height}.0
# Okabe and Ito's colours, which stay distinct under colour blindness.
blue = "#0072B2"; red = "#D55E00"; green = "#009E73"; purple = "#CC79A7"; orange = "#E69F00"; sky = "#56B4E9"
grey = "#777777"; pale = "#E8E8E8"
# Pixels from the left edge and from the foot of the title, as screen coordinates.
across(pixels) = pixels / width
down(pixels) = 1 - ({title} + pixels) / height

do for [extension in "svg pdf"] {{
  if (extension eq "svg") {{
    set terminal svg size width, height font "sans-serif,11" background "white"
  }} else {{
    set terminal pdfcairo size width / 96, height / 96 font "sans-serif,11" fontscale 0.5625 linewidth 1.1
  }}
  set output name.".".extension
  reset
  dot = extension eq "svg" ? 0.8 : 0.68
  set multiplot
  set key spacing (extension eq "svg" ? 1 : 1.25)
  unset key; unset colorbox; unset pointintervalbox
  set border 3; set tics out nomirror scale 0.6; set errorbars 0.5; set clip two
  set format "%g"; set xtics offset 0, 0.2; set ytics offset 0.4, 0; set xlabel offset 0, 0.6
)";

// gnuplot's enhanced text serves only for a last word such as n^b, since it would read the rest as markup too.
std::string axis_title_literal(std::string_view title, int room) {
  const std::string shown = wrapped_text(title, room, 1).front();
  const std::size_t caret = shown.find('^');
  const bool is_ours = caret != std::string::npos && shown.find_first_of("_@&~{}\\") == std::string::npos;
  if (!is_ours) return gnuplot_text(shown) + " noenhanced";
  return gnuplot_text(fmt::format("{}^{{{}}}", shown.substr(0, caret), shown.substr(caret + 1)));
}

}  // namespace

DataBlock::DataBlock(std::string_view description) : text_(fmt::format("# {}\n", printable(description))) {}

void DataBlock::add(const std::vector<double>& row) {
  text_ += fmt::format("{:.6g}\n", fmt::join(row, " "));
  empty_ = false;
}

void DataBlock::lift_pen() {
  if (!empty_ && !text_.ends_with("\n\n")) text_ += '\n';
}

void Extent::cover(std::initializer_list<double> values) {
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
}

Extent Extent::padded(double share, double least) const {
  if (empty()) return {0, 1};
  const double half = std::max(high - low, least) * (0.5 + share);
  return {(low + high) / 2 - half, (low + high) / 2 + half};
}

Extent Extent::log_padded(double share, double least) const {
  if (empty()) return {0.01, 1};
  const auto bounded_log = [](double value) { return std::log(std::clamp(value, 1e-200, 1e200)); };
  const Extent logs = Extent{bounded_log(low), bounded_log(high)}.padded(share, std::log(least));
  return {std::exp(logs.low), std::exp(logs.high)};
}

FigureBuilder::FigureBuilder(std::string name, std::string_view title, int width, int panels_height)
    : figure_{.name = std::move(name)},
      width_(width),
      panels_height_(panels_height),
      title_(wrapped_text(title, width - 2 * kTextInset, kMostWrappedLines, kTitleFontSize)) {}

void FigureBuilder::command(std::string_view line) { commands_ += fmt::format("  {}\n", line); }

void FigureBuilder::panel(Frame frame) {
  end_panel();
  in_panel_ = true;
  frame_ = frame;
  command(fmt::format("set lmargin at screen across({}); set rmargin at screen across({})", frame.left,
                      frame.left + frame.width));
  command(fmt::format("set tmargin at screen down({}); set bmargin at screen down({})", frame.top,
                      frame.top + frame.height));
}

void FigureBuilder::heading(std::string_view text) {
  command(fmt::format("set label {} at graph 0.5, 1 center offset 0, 0.8 noenhanced", gnuplot_text(text)));
}

void FigureBuilder::end_panel() {
  if (!in_panel_) return;
  if (layers_.empty()) layer("NaN");
  command(fmt::format("plot {}", fmt::join(layers_, ", \\\n    ")));
  command("unset label\n");
  layers_.clear();
}

void FigureBuilder::linear_axis(char axis, Extent range) {
  command(fmt::format("unset logscale {0}; set {0}range [{1:.10g}:{2:.10g}]", axis, range.low, range.high));
  command(fmt::format("set {}tics {}", axis, linear_tics({axis, range, axis == 'x' ? frame_.width : frame_.height})));
}

void FigureBuilder::log_axis(char axis, Extent range, int base, bool labelled) {
  command(fmt::format("set {0}range [{1:.6e}:{2:.6e}]; set logscale {0}; unset m{0}tics", axis, range.low, range.high));
  command(fmt::format("set {}tics {}", axis,
                      log_tics({axis, range, axis == 'x' ? frame_.width : frame_.height}, base, labelled)));
}

// gnuplot would place them by its guess at the width of the tics' labels, at times off the figure.
void FigureBuilder::axis_titles(std::string_view x, std::string_view y, int y_inset) {
  constexpr int kBelowTics = 36;
  if (!x.empty()) {
    command(fmt::format("set label {} at screen across({}), down({}) center", axis_title_literal(x, frame_.width),
                        frame_.left + frame_.width / 2, frame_.top + frame_.height + kBelowTics));
  }
  if (!y.empty()) {
    command(fmt::format("set label {} at screen across({}), down({}) center rotate by 90",
                        axis_title_literal(y, frame_.height), frame_.left - y_inset, frame_.top + frame_.height / 2));
  }
}

std::string FigureBuilder::store(const DataBlock& block) {
  figure_.data += block.text() + (block.text().ends_with("\n\n") ? "\n" : "\n\n");
  return fmt::format("data index {}", blocks_++);
}

void FigureBuilder::layer(const DataBlock& block, std::string_view how) {
  if (!block.empty()) layer(fmt::format("{} {}", store(block), how));
}

void FigureBuilder::layer(std::string_view clause) { layers_.emplace_back(clause); }

void FigureBuilder::legend(std::string_view text, std::string_view style) {
  const LegendEntry entry{wrapped_text(text, width_ - kLegendSampleWidth - kTextInset, kMostWrappedLines),
                          std::string(style)};
  if (!entry.lines.empty() && std::ranges::count(legend_, entry) == 0) legend_.push_back(entry);
}

void FigureBuilder::mark(std::string_view text) {
  std::ranges::move(wrapped_text(text, width_ - 2 * kTextInset, kMostWrappedLines), std::back_inserter(marks_));
}

void FigureBuilder::note(std::string_view text) {
  std::ranges::move(wrapped_text(text, width_ - 2 * kTextInset, kMostWrappedLines), std::back_inserter(notes_));
}

void FigureBuilder::text(const std::vector<std::string>& lines, int left, int top, std::string_view style) {
  for (const std::string& line : lines) {
    command(fmt::format("set label {} at screen across({}), down({}) noenhanced {}", gnuplot_text(line), left,
                        top + kTextLineHeight / 2, style));
    top += kTextLineHeight;
  }
}

// Each column is the key of an empty plot, since gnuplot would space columns by counting letters. Returns the height.
int FigureBuilder::write_legend(int top) {
  double widest = 0;
  for (const LegendEntry& entry : legend_) {
    for (const std::string& line : entry.lines) widest = std::max(widest, text_width(line));
  }
  const int column_width = kLegendSampleWidth + static_cast<int>(widest) + kTextInset;
  const auto columns = static_cast<std::size_t>(std::max(1, width_ / column_width));
  const std::size_t in_column = (legend_.size() + columns - 1) / columns;
  std::size_t most_lines = 0;
  for (std::size_t first = 0; first < legend_.size(); first += in_column) {
    for (std::size_t i = first; i < std::min(first + in_column, legend_.size()); ++i) {
      for (const std::string& line : legend_[i].lines) {
        const bool continues = &line != &legend_[i].lines.front();
        layer(fmt::format("keyentry with {} title {}", continues ? "lines lc rgb \"white\"" : legend_[i].style,
                          gnuplot_text(line)));
      }
    }
    most_lines = std::max(most_lines, layers_.size());
    command(
        fmt::format("set key at screen across({}), down({}) left top Left reverse noenhanced samplen 2.5 maxrows {}",
                    first / in_column * column_width + 2, top, layers_.size()));
    layers_.insert(layers_.begin(), "NaN notitle");
    end_panel();
  }
  command("unset key");
  return static_cast<int>(most_lines) * kTextLineHeight + 4;
}

Figure FigureBuilder::finish(std::string caption) {
  const int title_height = static_cast<int>(title_.size()) * kTextLineHeight + 8;
  end_panel();
  command("# The title, the legend and the marks.");
  command("unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale");
  command("set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]");
  in_panel_ = true;
  text(title_, kTextInset, 6 - title_height, fmt::format("font \",{}\"", kTitleFontSize));
  const int notes_top = panels_height_ + write_legend(panels_height_);
  const int marks_top = notes_top + static_cast<int>(notes_.size()) * kTextLineHeight;
  text(notes_, kTextInset, notes_top);
  text(marks_, kTextInset, marks_top, "textcolor rgb \"#A33F00\"");
  end_panel();
  const int height = title_height + marks_top + static_cast<int>(marks_.size()) * kTextLineHeight + 6;
  figure_.script = fmt::format(kScriptOpening, fmt::arg("name", figure_.name), fmt::arg("width", width_),
                               fmt::arg("height", height), fmt::arg("title", title_height)) +
                   commands_ + "  unset multiplot\n  unset output\n}\n";
  figure_.caption = std::move(caption);
  return std::move(figure_);
}

}  // namespace svmrates
