#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "svmrates/report/figures/figure.hpp"
#include "svmrates/study/results/results.hpp"

namespace svmrates {

// Later cells get no figures of their own: the page would be too large to open.
inline constexpr std::size_t kMostPicturedCells = 500;

struct Gallery {
  std::map<std::size_t, std::vector<Figure>> figures = {};  // those drawn, by cell number; the study's own are at 0
  std::vector<std::string> messages = {};                   // why any are missing
};

// Saves every figure of the study in the folder and, if gnuplot is installed, draws it.
Gallery draw_gallery(const StudyResult& result, const std::filesystem::path& folder, int threads);

}  // namespace svmrates
