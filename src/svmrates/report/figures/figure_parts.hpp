#pragma once

#include <array>
#include <span>
#include <string>

#include "svmrates/report/figures/figure.hpp"
#include "svmrates/study/results/results.hpp"

// What the figures of a study have in common.
namespace svmrates {

inline constexpr int kTwoPanelWidth = 800;

using CellGroup = std::vector<const CellResult*>;

// A figure that bears the marks of an unfinished or extended study.
FigureBuilder study_figure(const StudyResult& result, std::string name, std::string_view subject, int panels_height,
                           int width = kTwoPanelWidth);
// The same, named and titled after the cell, and marked if its schedule is overridden or its fits failed.
FigureBuilder cell_figure(const StudyResult& result, const CellResult& cell, std::string_view kind, int width,
                          int panels_height);

// "lc rgb blue pt 7 ps dot": no two of the first 30 are alike.
std::string series_style(std::size_t index);
std::string series_colour(std::size_t index);
// A colour and a shape for each verdict, hollow where the theorem promises nothing. Lists it in the legend.
std::string verdict_style(FigureBuilder& figure, const RateRow& row, const Cell& cell);
// Colours values in this range from dark to light, with a scale at the right of the frame.
void colour_scale(FigureBuilder& figure, Extent range, Frame frame);

// The sizes of these cells, on the x axis.
void size_axis(FigureBuilder& figure, const CellGroup& cells, bool labelled = true);
// Whether a log scale has a place for it.
bool is_positive(const SizeSummary& point);
// The row n, value, low, high, all but n times `factor`: two standard errors either way, on the log scale.
std::vector<double> error_bar(const SizeSummary& point, double factor = 1);

}  // namespace svmrates
