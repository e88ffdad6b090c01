#pragma once

#include <string>
#include <string_view>
#include <vector>

// How much room text takes in a figure. Widths are DejaVu Sans', the widest of the common sans-serif fonts.
namespace svmrates {

inline constexpr int kFigureFontSize = 11;
inline constexpr int kTextLineHeight = 17;

// In pixels.
double text_width(std::string_view text, int font_size = kFigureFontSize);

// Lines no wider than `width`, broken at a space where there is one. What `most` lines cannot hold becomes "…".
std::vector<std::string> wrapped_text(std::string_view text, double width, std::size_t most,
                                      int font_size = kFigureFontSize);

}  // namespace svmrates
