#include "svmrates/report/latex/latex.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "svmrates/core/text.hpp"
#include "svmrates/report/escape.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/tables/shared_columns.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kLinesInFloat = 44;
constexpr std::size_t kMostColumnsOfSparseTable = 4;

// An entry of more letters is wrapped, at this width.
struct ColumnRoom {
  std::size_t letters;
  int ems;

  // A ragged line is about three quarters full.
  [[nodiscard]] std::size_t lines_for(std::size_t length) const {
    return length <= letters ? 1 : 1 + 4 * length / (3 * letters);
  }
};

std::string latex_heading(const std::string& heading) {
  static const std::map<std::string, std::string> symbols{{"d", "$d$"},
                                                          {"alpha", "$\\alpha$"},
                                                          {"kappa", "$\\kappa$"},
                                                          {"beta", "$\\hat\\beta$"},
                                                          {"s", "$s$"},
                                                          {"a", "$a$"},
                                                          {"b", "$b$"},
                                                          {"c1", "$c_1$"},
                                                          {"c2", "$c_2$"},
                                                          {"theory", "theory $\\beta$"},
                                                          {"difference in beta", "difference in $\\hat\\beta$"}};
  return symbols.contains(heading) ? symbols.at(heading) : latex_text(heading);
}

std::string latex_entry(const ReadingTable::Column& column, const std::string& entry) {
  if (entry.empty() || entry == "-") return "--";
  if (column.numeric && entry.find_first_of("ei") != std::string::npos) {  // 1e+05, inf
    return "$" + latex_number(parse_number(entry).value_or(kNaN)) + "$";
  }
  if (column.numeric || column.heading == "95% interval") return "$" + entry + "$";
  return latex_text(fmt::format("{:.500}", entry));
}

// Returns them as text for the caption.
std::string take_constant_columns(ReadingTable& table) {
  std::vector<std::string> taken;
  for (const ReadingTable::Column& column : take_shared_columns(table)) {
    taken.push_back(latex_heading(column.heading) + (column.numeric ? " = " : ": ") +
                    latex_entry(column, column.entries.front()));
  }
  return taken.empty() ? "" : fmt::format(" Throughout, {}.", fmt::join(taken, "; "));
}

std::string latex_paragraphs(std::string_view title, const std::vector<std::string>& lines) {
  std::string text = lines.empty() ? "" : fmt::format("\n\\noindent\\textit{{{}}}\n", title);
  for (const std::string& line : lines)
    text += fmt::format("\\par\\noindent {}\n", latex_text(fmt::format("{:.5000}", line)));
  return text.empty() ? "" : "{\\small\\raggedright" + text + "\\par}\n";
}

}  // namespace

// LaTeX makes \@nodocument equal to \relax once a document has begun, so one file serves alone and under \input.
std::string latex_file(std::string_view body) {
  return fmt::format("{}{}\\svmratesend\n", R"(% Compile this file, or \input it in a document that loads booktabs.
\expandafter\ifx\csname @nodocument\endcsname\relax \def\svmratesend{}\else
\documentclass{article}\usepackage{booktabs,graphicx}\usepackage[margin=25mm]{geometry}
\def\svmratesend{\end{document}}\begin{document}\fi
% A table that is wider than the text is shrunk to fit, if graphicx is loaded.
\providecommand{\svmratesfit}[1]{\sbox0{#1}\ifdim\wd0>\linewidth
  \ifdefined\resizebox\resizebox{\linewidth}{!}{#1}\else#1\fi\else#1\fi}
)",
                     body);
}

std::string booktabs_table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment,
                           std::string_view caption) {
  std::string text = fmt::format(
      "\\begin{{table}}[!htp]\n\\centering\n\\caption{{{}}}\n\\smallskip\\small\\svmratesfit{{\\begin{{tabular}}{{{}}}"
      "\n\\toprule\n",
      caption, alignment);
  for (const auto& row : rows) {
    text += fmt::format("{} \\\\{}\n", fmt::join(row, " & "), &row == &rows.front() ? " \\midrule" : "");
  }
  return text + "\\bottomrule\n\\end{tabular}}\n\\end{table}\n";
}

std::string latex_tables(const ReadingTable& table, const std::string& caption) {
  ReadingTable varying = table;
  const std::string full_caption = caption + take_constant_columns(varying);
  std::string alignment;
  std::vector<std::vector<std::string>> rows(1);
  for (const auto& column : varying.columns) {
    alignment += column.numeric ? 'r' : 'l';
    rows.front().push_back(latex_heading(column.heading));
  }
  const ColumnRoom room = varying.columns.size() <= kMostColumnsOfSparseTable ? ColumnRoom{48, 24} : ColumnRoom{34, 16};
  std::string text;
  std::size_t lines = 0;
  for (std::size_t row = 0; row < varying.rows(); ++row) {
    std::size_t longest = 0;
    rows.emplace_back();
    for (const auto& column : varying.columns) {
      const std::string& entry = column.entries[row];
      const std::string shown = latex_entry(column, entry);
      rows.back().push_back(entry.size() > room.letters
                                ? fmt::format(R"(\parbox[t]{{{}em}}{{\raggedright {}\strut}})", room.ems, shown)
                                : shown);
      longest = std::max(longest, entry.size());
    }
    lines += room.lines_for(longest);
    const bool last = row + 1 == varying.rows();
    if (lines < kLinesInFloat && !last) continue;
    // LaTeX can hold back only a few floats.
    text += booktabs_table(rows, alignment, text.empty() ? full_caption : "Continued. " + full_caption) +
            (last ? "" : "\\clearpage\n");
    rows.resize(1);
    lines = 0;
  }
  return text;
}

std::string latex_number(double value) {
  if (std::isinf(value)) return value > 0 ? "\\infty" : "-\\infty";
  std::string text = fmt::format("{:.4g}", value);
  const std::size_t e = text.find('e');
  if (e == std::string::npos) return text;
  return fmt::format("{} \\times 10^{{{}}}", text.substr(0, e), std::stoi(text.substr(e + 1)));
}

std::string latex_history(const StudyResult& result) {
  return (result.finished() ? "" : fmt::format("\n\\noindent\\textbf{{{}}}\n", unfinished_warning(result))) +
         latex_paragraphs("Changes since the first run.", extension_lines(result));
}

std::string rates_tex(const StudyResult& result) {
  std::string marks;
  for (const std::string& warning : {unfinished_warning(result), extension_warning(result)}) {
    if (!warning.empty()) marks += fmt::format(" \\textbf{{{}}}", warning);
  }
  const std::string name = latex_text(fmt::format("{:.200}", result.name));
  return latex_file(
      latex_tables(
          rate_table(result),
          fmt::format(
              R"(Study ``{}'': the measured exponent $\hat\beta$ of the excess risk, beside theory's. The verdicts' tolerance is {}.{})",
              name, tolerances_text(result), marks)) +
      latex_tables(pair_table(result),
                   fmt::format("Study ``{}'': differences of exponents, paired on the same samples.{}", name, marks)) +
      latex_paragraphs("Notes.", study_notes(result)) + latex_history(result));
}

}  // namespace svmrates
