#include "svmrates/report/reading_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "svmrates/stats/rounding.hpp"

namespace svmrates {
namespace {

std::string short_number(std::optional<double> value) { return value ? fmt::format("{:.4g}", *value) : ""; }

// Builds a table row by row, then drops the columns in which no entry asked to be seen.
class TableBuilder {
 public:
  void put(const char* heading, std::string entry, bool telling = true, bool numeric = false) {
    auto column = std::ranges::find(table_.columns, heading, &ReadingTable::Column::heading);
    if (column == table_.columns.end()) column = table_.columns.insert(column, {heading, numeric});
    if (telling && !entry.empty()) telling_.insert(heading);
    column->entries.push_back(std::move(entry));
  }

  void put_number(const char* heading, std::string entry, bool telling = true) {
    put(heading, std::move(entry), telling, /*numeric=*/true);
  }

  void put_slope(const char* heading, const std::optional<Slope>& slope) {
    const int decimals = slope ? supported_decimals(slope->half_width()) : 0;
    put_number(heading, slope ? fmt::format("{:.{}f}", slope->beta, decimals) : "-");
    put("95% interval", slope ? fmt::format("[{:.{}f}, {:.{}f}]", slope->low, decimals, slope->high, decimals) : "-");
  }

  ReadingTable finish() {
    std::erase_if(table_.columns, [&](const auto& column) { return !telling_.contains(column.heading); });
    return table_;
  }

 private:
  ReadingTable table_;
  std::set<std::string> telling_;
};

}  // namespace

ReadingTable rate_table(const StudyResult& result) {
  TableBuilder table;
  for (std::size_t index = 0; index < result.cells.size(); ++index) {
    const CellResult& outcome = result.cells[index];
    const Cell& cell = outcome.cell;
    const Exponents known = cell.distribution->exponents();
    for (const RateRow& row : outcome.rows) {
      table.put_number("cell", std::to_string(index + 1));
      table.put("family", cell.family());
      table.put_number("d", std::to_string(cell.distribution->dimension()));
      table.put_number("alpha", short_number(known.alpha));
      table.put_number("kappa", short_number(known.kappa));
      table.put("loss", cell.model.loss->name(), cell.model.loss->name() != "hinge");
      table.put("schedule", cell.schedule_name());
      table.put("settings", cell.settings);
      table.put("summary", to_string(cell.spec.general.at("summary")), cell.statistic.quantile.has_value());
      table.put("risk", row.risk);
      table.put("theorem", row.theorem,
                cell.power_schedule() == nullptr || !cell.source || row.theorem != cell.source->theorem);
      table.put_number("theory", row.theory ? fmt::format("{:.3f}", *row.theory) : "-");
      table.put_slope("beta", outcome.fit_of(row).slope);
      table.put("verdict", row.verdict_name());
      table.put_number("failed", std::to_string(outcome.failed), outcome.failed > 0);
      table.put_number("missing", std::to_string(outcome.missing), outcome.missing > 0);
    }
  }
  return table.finish();
}

ReadingTable pair_table(const StudyResult& result) {
  TableBuilder table;
  for (const auto& [first, second, risk, difference] : result.pairs) {
    table.put("cells", fmt::format("{} minus {}", first + 1, second + 1));
    table.put("risk", risk);
    table.put_slope("difference in beta", difference);
  }
  return table.finish();
}

std::vector<std::string> study_notes(const StudyResult& result) {
  std::vector<std::string> order;
  std::map<std::string, std::set<std::size_t>> concerned;
  for (std::size_t index = 0; index < result.cells.size(); ++index) {
    const CellResult& cell = result.cells[index];
    const auto add = [&](const std::string& note) {
      if (!concerned.contains(note)) order.push_back(note);
      concerned[note].insert(index + 1);
    };
    for (const RateRow& row : cell.rows) {
      if (row.note.empty()) continue;
      const bool of_cell = std::ranges::count(cell.rows, row.note, &RateRow::note) == std::ssize(cell.rows);
      add(of_cell ? row.note + "." : fmt::format("{}: {}.", row.risk, row.note));
    }
    std::ranges::for_each(cell.notes, add);
  }
  for (std::string& note : order) {
    const std::set<std::size_t>& cells = concerned[note];
    const bool all = cells.size() > 1 && cells.size() == result.cells.size();
    note = all ? "All cells: " + note
               : fmt::format("Cell{} {}: {}", cells.size() > 1 ? "s" : "", fmt::join(cells, ", "), note);
  }
  return order;
}

std::vector<std::string> extension_lines(const StudyResult& result) {
  std::vector<std::string> lines;
  for (const auto& [time, changes] : result.extensions) {
    for (const auto& change : changes) lines.push_back(fmt::format("{:.19}Z {}", time, change));
  }
  return lines;
}

std::string unfinished_warning(const StudyResult& result) {
  if (result.finished()) return "";
  return fmt::format("UNFINISHED: {} of {} fits are missing, so these numbers will change.", result.missing(),
                     result.missing() + result.fits());
}

}  // namespace svmrates
