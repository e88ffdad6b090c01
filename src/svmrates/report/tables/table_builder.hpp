#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "svmrates/report/tables/reading_tables.hpp"
#include "svmrates/stats/rounding.hpp"

namespace svmrates {

// Builds a table row by row, then drops the columns in which no entry asked to be seen.
class TableBuilder {
 public:
  void put(const std::string& heading, std::string entry, bool telling = true, bool numeric = false) {
    auto column = std::ranges::find(table_.columns, heading, &ReadingTable::Column::heading);
    if (column == table_.columns.end()) column = table_.columns.insert(column, {heading, numeric});
    if (telling && !entry.empty()) telling_.insert(heading);
    column->entries.push_back(std::move(entry));
  }

  void put_number(const std::string& heading, std::string entry, bool telling = true) {
    put(heading, std::move(entry), telling, /*numeric=*/true);
  }

  void put_slope(const std::string& heading, const std::optional<Slope>& slope, std::optional<int> decimals = {}) {
    put_number(heading, slope ? rounded_beta(*slope, decimals) : "-");
    put("95% interval", slope ? rounded_interval(*slope, decimals) : "-");
  }

  void put_exponent(const std::string& heading, std::optional<double> value, bool always = false) {
    put_number(heading, value ? fmt::format("{:.3f}", *value) : "-", always || value.has_value());
  }

  // Theory's beta, the measured one with its interval, and the verdict.
  void put_verdict(const CellResult& cell, const RateRow& row) {
    const std::optional<int> decimals = decimals_of(cell, row);
    put_number("theory",
               row.theory ? fmt::format("{:.{}f}", *row.theory, std::max(decimals.value_or(0), kTheoryDecimals)) : "-");
    put_slope("beta", cell.fit_of(row).slope, decimals);
    put("verdict", row.verdict_name());
  }

  ReadingTable finish() {
    std::erase_if(table_.columns, [&](const auto& column) { return !telling_.contains(column.heading); });
    return table_;
  }

 private:
  ReadingTable table_;
  std::set<std::string> telling_;
};

}  // namespace svmrates
