// methods.tex: how the study was done, as a section for a paper.
#include <fmt/ranges.h>

#include "svmrates/report/escape.hpp"
#include "svmrates/report/latex/latex.hpp"
#include "svmrates/report/latex/prose.hpp"
#include "svmrates/report/names.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostIntroducedCells = 12;

std::string headed(std::string_view heading, const std::string& paragraph) {
  return paragraph.empty() ? "" : fmt::format("\n\\paragraph{{{}.}}\n{}", heading, paragraph);
}

std::string study_opening(const StudyResult& result) {
  std::string text = "We measured how fast the excess risk falls with the sample size $n$";
  if (!result.provenance.empty()) text += ", with svmrates " + short_latex(result.provenance.back().at("version"));
  text += ".\n";
  if (result.cells.size() == 1) return text;
  text += fmt::format("A \\emph{{cell}} is one distribution with one way of learning it. There were {}",
                      result.cells.size());
  if (result.cells.size() > kMostIntroducedCells) return text + ", numbered as in the table of rates.\n";
  const CellNames names(result);
  std::vector<std::string> cells;
  for (std::size_t index = 0; index < result.cells.size(); ++index) {
    cells.push_back(fmt::format("({})~{}", index + 1, short_latex(names.of(index))));
  }
  return text + fmt::format(": {}.\n", fmt::join(cells, "; "));
}

}  // namespace

std::string methods_tex(const StudyResult& result) {
  const std::string title = fmt::format("Methods of the study ``{}''", latex_text(fmt::format("{:.200}", result.name)));
  return latex_file("\\begingroup\\emergencystretch=3em" + headed(title, study_opening(result)) +
                    headed("Distributions", distribution_paragraph(result)) +
                    headed("Learners", learner_paragraph(result)) + headed("Theory", theorem_paragraph(result)) +
                    headed("The worst case", search_paragraph(result)) +
                    headed("Samples and risks", sampling_paragraph(result)) +
                    headed("Rates and verdicts", verdict_paragraph(result)) + "\\par\\endgroup\n" +
                    latex_history(result) + schedule_floats(result));
}

}  // namespace svmrates
