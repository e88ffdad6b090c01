#include "svmrates/report/phrases.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>

#include "svmrates/report/wording.hpp"
#include "svmrates/stats/rounding.hpp"

namespace svmrates {

std::string size_text(std::size_t n) {
  if (n <= kLargestPlainSize) return std::to_string(n);
  if (std::has_single_bit(n)) return fmt::format("2^{}", std::countr_zero(n));
  return fmt::format("{:.4g}", static_cast<double>(n));
}

std::string theorem_name(const Cell& cell, const std::string& theorem) {
  const auto is_ours = [&](const Comparison& one) {
    return one.theorem == theorem && one.claim.rate && !one.claim.rate->is_theorem;
  };
  const bool ours = std::ranges::any_of(cell.comparisons, is_ours) || (cell.source && is_ours(*cell.source));
  return ours ? theorem + " (ours, not a theorem)" : theorem;
}

std::optional<double> smoothness_used(const Cell& cell, const std::string& theorem) {
  const auto found = cell.smoothness.find(theorem);
  return found == cell.smoothness.end() ? std::nullopt : std::optional(found->second.value);
}

std::string theorem_title(const Cell& cell, const std::string& theorem) {
  const std::optional<double> s = smoothness_used(cell, theorem);
  return theorem_name(cell, theorem) + (s ? fmt::format(" with s = {:.4g}", *s) : "");
}

std::optional<int> curve_decimals(const CellResult& cell, std::size_t curve) {
  const std::optional<Slope>& slope = cell.curves[curve].fit.slope;
  std::optional<int> decimals;
  for (bool raised = slope.has_value(); raised;) {
    raised = false;
    for (const RateRow& row : cell.rows) {
      if (row.curve != curve || !row.theory) continue;
      const int needed =
          verdict_decimals(slope->low, slope->high, *row.theory, cell.cell.expectation.tolerance, decimals.value_or(0));
      raised = raised || needed > decimals;
      decimals = std::max(decimals.value_or(0), needed);
    }
  }
  return decimals;
}

std::string theory_text(double beta, std::optional<int> decimals) {
  return fmt::format("{:.{}f}", beta, std::max(decimals.value_or(0), kTheoryDecimals));
}

std::string cells_text(const std::set<std::size_t>& numbers, std::string_view dash) {
  return fmt::format("cell{} {}", numbers.size() > 1 ? "s" : "", number_ranges(numbers, dash));
}

std::string tolerances_text(const StudyResult& result) {
  std::map<double, std::set<std::size_t>> cells;
  for (const CellResult& cell : result.cells) cells[cell.cell.expectation.tolerance].insert(cell_number(result, cell));
  std::vector<std::string> parts;
  parts.reserve(cells.size());
  for (const auto& [tolerance, numbers] : cells) {
    parts.push_back(fmt::format("{}{}", tolerance, cells.size() == 1 ? "" : " (" + cells_text(numbers) + ")"));
  }
  return fmt::format("{}", fmt::join(parts, " or "));
}

bool has_surrogate(const StudyResult& result) {
  return std::ranges::any_of(result.cells, &Cell::has_loss, &CellResult::cell);
}

}  // namespace svmrates
