#include "svmrates/report/tables/shared_columns.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace svmrates {

std::vector<ReadingTable::Column> take_shared_columns(ReadingTable& table) {
  const std::set<std::string> settings{"family",   "d",       "alpha", "kappa",   "learner", "loss",
                                       "schedule", "summary", "risk",  "theorem", "s",       "constants"};
  std::vector<ReadingTable::Column> shared;
  std::erase_if(table.columns, [&](const ReadingTable::Column& column) {
    const auto& entries = column.entries;
    const bool same = settings.contains(column.heading) && !entries.empty() &&
                      std::ranges::count(entries, entries.front()) == std::ssize(entries);
    if (same) shared.push_back(column);
    return same;
  });
  return shared;
}

CaptionedTable differing_rates(const StudyResult& result) {
  CaptionedTable rates{rate_table(result)};
  if (result.cells.size() == 1) return rates;
  std::vector<std::string> facts;
  for (const auto& [heading, numeric, entries] : take_shared_columns(rates.table)) {
    facts.push_back(heading + (numeric ? " = " : ": ") + entries.front());
  }
  if (!facts.empty()) rates.caption = fmt::format("Throughout, {}.", fmt::join(facts, "; "));
  return rates;
}

}  // namespace svmrates
