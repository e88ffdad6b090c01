#pragma once

#include <functional>
#include <string>
#include <vector>

#include "svmrates/study/results/results.hpp"

// What the paragraphs of methods.tex are built from. Each thing is said once, with the cells that it holds for.
namespace svmrates {

using MethodCells = std::vector<const CellResult*>;
// LaTeX about one cell; empty if there is nothing to say.
using Saying = std::function<std::string(const CellResult&)>;

// The cells that run, grouped by what is said of them, in order of appearance.
std::vector<std::pair<std::string, MethodCells>> grouped_by(const StudyResult& result, const Saying& say);
// " (cells 1--4)", or nothing for all that run.
std::string of_cells(const StudyResult& result, const MethodCells& cells);
// "OPENING this (cell 1); that (cells 2, 3)."
std::string sentence(const StudyResult& result, std::string_view opening, const Saying& say);

// A user's text, cut to a length that LaTeX can hold; and the same in a typewriter font, for a formula.
std::string short_latex(const std::string& text);
std::string latex_code(const std::string& text);

// The paragraphs, without their headings.
std::string distribution_paragraph(const StudyResult& result);
std::string learner_paragraph(const StudyResult& result);
std::string theorem_paragraph(const StudyResult& result);
std::string search_paragraph(const StudyResult& result);
std::string sampling_paragraph(const StudyResult& result);
std::string verdict_paragraph(const StudyResult& result);

// The schedules of a study that has too many for a sentence. Otherwise empty.
std::string schedule_floats(const StudyResult& result);

}  // namespace svmrates
