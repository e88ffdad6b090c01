#pragma once

#include <functional>
#include <string>
#include <vector>

#include "svmrates/report/figures/figure_parts.hpp"

// A figure of the whole study has one panel for each risk: side by side, and for a narrow screen one above the other.
namespace svmrates {

// No figure, and no panel of a study's figure, is wider. So its text can still be read on a phone.
inline constexpr int kPanelWidth = 400;
inline constexpr int kAxisTitlesHeight = 50;
// Room at the left for any tic's label, and at the right for a colour scale.
inline constexpr Frame kPanelFrame{88, 26, 296, 280};
inline constexpr Frame kScaledPanelFrame{88, 26, 244, 280};

struct StudyPanels {
  std::string name = {};
  std::string subject = {};
  std::vector<Risk> risks = {};
  Frame frame = kPanelFrame;  // of the first panel
  std::function<void(FigureBuilder&, Risk, Frame)> draw = {};
  std::function<void(FigureBuilder&)> annotate = [](FigureBuilder&) {};
  std::string caption = {};
};

Figure panelled_figure(const StudyResult& result, const StudyPanels& panels);

// The name under which a figure's narrow_script draws.
std::string narrow_name(const std::string& name);

// Whether the row belongs on that risk's panel.
bool is_row_of(const RateRow& row, Risk risk);
// The 0-1 risk, and the surrogate if any of these cells has a loss.
std::vector<Risk> risks_shown_by(const CellGroup& cells);
// Says which s the cells' theorems were given, and which of them are not theorems.
void note_theorems(FigureBuilder& figure, const StudyResult& result, const CellGroup& cells);
void legend_for_bars(FigureBuilder& figure);

}  // namespace svmrates
