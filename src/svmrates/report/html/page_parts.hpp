#pragma once

#include <string>
#include <vector>

#include "svmrates/report/figures/figure.hpp"
#include "svmrates/study/results/results.hpp"

namespace svmrates {

// What the verdicts and symbols mean, with the study's tolerance.
std::string page_key(const StudyResult& result);

// Like html_figures(), but compressed: the page's script draws them when their cell is unfolded.
std::string packed_figures(const std::vector<Figure>& figures);

// "verdict-slower": the id of the first row of the rate table that has this verdict.
std::string verdict_anchor(const std::string& verdict);

}  // namespace svmrates
