#include "svmrates/report/latex/prose.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "svmrates/report/escape.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {

std::vector<std::pair<std::string, MethodCells>> grouped_by(const StudyResult& result, const Saying& say) {
  std::vector<std::pair<std::string, MethodCells>> groups;
  std::map<std::string, std::size_t> positions;
  for (const CellResult& cell : result.cells) {
    const std::string said = cell.cell.runs() ? say(cell) : "";
    if (said.empty()) continue;
    if (positions.try_emplace(said, groups.size()).second) groups.emplace_back(said, MethodCells());
    groups[positions.at(said)].second.push_back(&cell);
  }
  return groups;
}

std::string of_cells(const StudyResult& result, const MethodCells& cells) {
  if (std::ssize(cells) == std::ranges::count_if(result.cells, &Cell::runs, &CellResult::cell)) return "";
  std::set<std::size_t> numbers;
  for (const CellResult* cell : cells) numbers.insert(cell_number(result, *cell));
  return fmt::format(" ({})", cells_text(numbers, "--"));
}

std::string sentence(const StudyResult& result, std::string_view opening, const Saying& say) {
  std::vector<std::string> clauses;
  for (const auto& [said, cells] : grouped_by(result, say)) clauses.push_back(said + of_cells(result, cells));
  return clauses.empty() ? "" : fmt::format("{} {}.\n", opening, fmt::join(clauses, ";\n"));
}

std::string short_latex(const std::string& text) { return latex_text(fmt::format("{:.1000}", text)); }

// A long formula need have no spaces, so a line may also break after some of its operators.
std::string latex_code(const std::string& text) {
  constexpr std::size_t kLongestUnbroken = 40;
  std::string code;
  std::string piece;
  for (const char letter : fmt::format("{:.4000}", text)) {
    piece += letter;
    if (piece.size() < kLongestUnbroken || std::string_view("+*/,").find(letter) == std::string_view::npos) continue;
    code += latex_text(std::exchange(piece, "")) + "\\allowbreak{}";
  }
  return fmt::format("\\texttt{{{}{}}}", code, latex_text(piece));
}

}  // namespace svmrates
