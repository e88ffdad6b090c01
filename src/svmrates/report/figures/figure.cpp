#include "svmrates/report/figures/figure.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "svmrates/report/escape.hpp"

namespace svmrates {
namespace {

constexpr int kTextLineHeight = 17;
constexpr double kLetterWidth = 6.4;
constexpr int kTextInset = 12;
constexpr int kLegendSampleWidth = 56;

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
  set format "%g"; set xtics offset 0, 0.2; set xlabel offset 0, 0.6
)";

std::size_t letters_in(int pixels) { return static_cast<std::size_t>(pixels / kLetterWidth); }

// At most `most` lines of at most `length` bytes, broken at a space where there is one.
std::vector<std::string> wrapped(std::string_view text, std::size_t length, std::size_t most) {
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < most) {
    const bool whole_line = text.size() <= length || lines.size() + 1 == most;
    const std::size_t end = std::min(whole_line ? text.size() : text.rfind(' ', length), length);
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end + (text.substr(end).starts_with(' ') ? 1 : 0));
  }
  if (!text.empty()) lines.back() += "…";
  return lines;
}

std::vector<std::string> log_tics(Extent range, int base) {
  const double low = std::log(range.low) / std::log(base);
  const double high = std::log(range.high) / std::log(base);
  const bool powers_only = base == 2 || high - low > 3;
  std::vector<double> leads{1};
  if (!powers_only) leads = high - low > 1.2 ? std::vector<double>{1, 2, 5} : std::vector<double>{1, 1.5, 2, 3, 5, 7};
  const int step = static_cast<int>((high - low) / 10) + 1;
  std::vector<std::string> tics;
  for (int power = static_cast<int>(std::floor(low / step)) * step; power <= high; power += step) {
    for (const double lead : leads) {
      const double value = lead * std::pow(base, power);
      if (value < range.low || value > range.high) continue;
      const std::string label = powers_only        ? fmt::format("{}^{{{}}}", base, power)
                                : range.low < 1e-4 ? fmt::format("{}×10^{{{}}}", lead, power)
                                                   : fmt::format("{:g}", value);
      tics.push_back(fmt::format("\"{}\" {:.10g}", label, value));
    }
  }
  return tics;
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
      title_(wrapped(title, letters_in(width * 7 / 8), 3)) {}

void FigureBuilder::command(std::string_view line) { commands_ += fmt::format("  {}\n", line); }

void FigureBuilder::panel(Frame frame) {
  end_panel();
  in_panel_ = true;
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
  command(fmt::format("unset logscale {0}; set {0}range [{1:.10g}:{2:.10g}]; set {0}tics autofreq", axis, range.low,
                      range.high));
}

void FigureBuilder::log_axis(char axis, Extent range, int base) {
  command(fmt::format("set {0}range [{1:.6e}:{2:.6e}]; set logscale {0}; unset m{0}tics", axis, range.low, range.high));
  command(fmt::format("set {}tics ({})", axis, fmt::join(log_tics(range, base), ", ")));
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
  const std::string shown = wrapped(text, letters_in(width_ - kLegendSampleWidth - 2 * kTextInset), 1).front();
  const std::string entry = fmt::format("keyentry with {} title {}", style, gnuplot_text(shown));
  if (std::ranges::count(legend_, entry) == 0) legend_.push_back(entry);
  longest_entry_ = std::max(longest_entry_, shown.size());
}

void FigureBuilder::mark(std::string_view text) {
  for (std::string& line : wrapped(text, letters_in(width_ - 2 * kTextInset), 3)) marks_.push_back(std::move(line));
}

void FigureBuilder::write_text(const std::vector<std::string>& lines, int top, std::string_view style) {
  for (const std::string& line : lines) {
    command(fmt::format("set label {} at screen across({}), down({}) noenhanced {}", gnuplot_text(line), kTextInset,
                        top + kTextLineHeight / 2, style));
    top += kTextLineHeight;
  }
}

// Returns its height.
int FigureBuilder::write_legend(int top) {
  const double entry_width = static_cast<double>(longest_entry_) * 7.7 + kLegendSampleWidth;  // as gnuplot reckons it
  const auto columns = static_cast<std::size_t>(std::max(1.0, width_ / entry_width));
  const std::size_t rows = (legend_.size() + columns - 1) / columns;
  command(fmt::format("set key at screen 0, down({}) left top Left reverse noenhanced samplen 2.5 maxrows {}", top,
                      std::max<std::size_t>(rows, 1)));
  layers_ = legend_;
  layers_.insert(layers_.begin(), "NaN notitle");
  return static_cast<int>(rows) * kTextLineHeight + 4;
}

Figure FigureBuilder::finish(std::string caption) {
  const int title_height = static_cast<int>(title_.size()) * kTextLineHeight + 8;
  end_panel();
  command("# The title, the legend and the marks.");
  command("unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale");
  command("set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]");
  write_text(title_, 6 - title_height, "font \",12\"");
  const int marks_top = panels_height_ + write_legend(panels_height_);
  write_text(marks_, marks_top, "textcolor rgb \"#A33F00\"");
  in_panel_ = true;
  end_panel();
  const int height = title_height + marks_top + static_cast<int>(marks_.size()) * kTextLineHeight + 6;
  figure_.script = fmt::format(kScriptOpening, fmt::arg("name", figure_.name), fmt::arg("width", width_),
                               fmt::arg("height", height), fmt::arg("title", title_height)) +
                   commands_ + "  unset multiplot\n  unset output\n}\n";
  figure_.caption = std::move(caption);
  return std::move(figure_);
}

}  // namespace svmrates
