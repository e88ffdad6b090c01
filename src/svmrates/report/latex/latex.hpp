#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "svmrates/report/tables/reading_tables.hpp"

namespace svmrates {

// A file that compiles alone, and under \input in a document that loads booktabs.
std::string latex_file(std::string_view body);

// A float with the first row as its heading. The caption and the entries are LaTeX; `alignment` is "lrr".
std::string booktabs_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment,
                           std::string_view caption);

// As many floats as the rows need. A column that names the same setting on every row moves into the caption.
std::string latex_tables(const ReadingTable& table, const std::string& caption);

// For math mode, to four digits: "0.25", "2.051 \times 10^{5}", "\infty".
std::string latex_number(double value);

// The warning of an unfinished study, in bold, and the list of extensions: empty if there is neither.
std::string latex_history(const StudyResult& result);

std::string rates_tex(const StudyResult& result);
std::string methods_tex(const StudyResult& result);

}  // namespace svmrates
