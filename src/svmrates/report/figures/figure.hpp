#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "svmrates/core/range.hpp"

// A figure is a gnuplot script and its data. This builder lays one out, and knows nothing of studies.
namespace svmrates {

struct Figure {
  std::string name = {};  // of its files, less the extension
  std::string caption = {};
  std::string script = {};
  std::string data = {};
  std::string svg = {};  // empty until it is drawn
  // If it has panels side by side: the same with them one above the other, for the page on a narrow screen.
  std::string narrow_script = {};
  std::string narrow_svg = {};
};

// Rows of numbers: one `index` of a figure's data file.
class DataBlock {
 public:
  explicit DataBlock(std::string_view description);

  void add(const std::vector<double>& row);
  void lift_pen();  // ends a line of the plot

  [[nodiscard]] bool empty() const { return empty_; }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  bool empty_ = true;
};

// The smallest interval that holds every finite value given.
struct Extent {
  double low = kInfinity;
  double high = -kInfinity;

  void cover(std::initializer_list<double> values);
  [[nodiscard]] bool empty() const { return low > high; }
  // At least `least` long, and then longer at each end by this share of its length.
  [[nodiscard]] Extent padded(double share, double least) const;
  // The same on a log scale, where `least` is a ratio.
  [[nodiscard]] Extent log_padded(double share, double least) const;
};

// A plot's axes, in pixels from the figure's left edge and from the foot of its title.
struct Frame {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

// From the top: a title, panels, a legend and marks. Titles, legends, marks and labels may be users' text.
class FigureBuilder {
 public:
  FigureBuilder(std::string name, std::string_view title, int width, int panels_height);

  // Settings carry over from panel to panel, apart from labels.
  void panel(Frame frame);
  void heading(std::string_view text);
  void command(std::string_view line);
  // These give the axis as many tics as the current panel has room for.
  void linear_axis(char axis, Extent range);
  void log_axis(char axis, Extent range, int base = 10, bool labelled = true);
  // Below the panel, and `y_inset` pixels to its left. Either may be empty. "n^b" gets a superscript.
  void axis_titles(std::string_view x, std::string_view y, int y_inset = 76);
  // Lines of plain text, from this corner.
  void text(const std::vector<std::string>& lines, int left, int top, std::string_view style = {});
  // Puts the block in the data file, and returns how a command names it.
  std::string store(const DataBlock& block);
  // Adds a layer to the panel, unless it has no data: `how` is "using 1:2 with lines".
  void layer(const DataBlock& block, std::string_view how);
  void layer(std::string_view clause);

  // `style` is "lines lw 2". An entry is listed once, however often it is given.
  void legend(std::string_view text, std::string_view style);
  // What a reader must know before quoting the figure.
  void mark(std::string_view text);
  // Like a mark, but no warning.
  void note(std::string_view text);

  Figure finish(std::string caption);

 private:
  struct LegendEntry {
    std::vector<std::string> lines;
    std::string style;
    bool operator==(const LegendEntry&) const = default;
  };

  void end_panel();
  int write_legend(int top);

  Figure figure_;
  int width_;
  int panels_height_;
  std::vector<std::string> title_;
  std::vector<std::string> notes_;
  std::vector<std::string> marks_;
  std::vector<std::string> layers_;
  std::vector<LegendEntry> legend_;
  Frame frame_{0, 0, 290, 290};
  std::string commands_;
  int blocks_ = 0;
  bool in_panel_ = false;
};

}  // namespace svmrates
