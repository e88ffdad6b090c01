#pragma once

#include <string>
#include <vector>

#include "svmrates/report/wording.hpp"
#include "svmrates/study/results/results.hpp"

// The tables for people, as plain text that each format escapes and lays out in its own way.
namespace svmrates {

struct ReadingTable {
  struct Column {
    std::string heading = {};
    bool numeric = false;
    std::vector<std::string> entries = {};
  };
  std::vector<Column> columns = {};

  [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : columns.front().entries.size(); }
};

// One row for each RateRow, cell after cell. A column that would say nothing is left out.
ReadingTable rate_table(const StudyResult& result);
ReadingTable pair_table(const StudyResult& result);
// The exponents and constants of each cell that has a power schedule.
ReadingTable schedule_table(const StudyResult& result);
ReadingTable provenance_table(const StudyResult& result);

// One cell's rows with what qualifies their slopes, its sizes, and its failed fits by status.
ReadingTable slope_table(const CellResult& cell);
ReadingTable size_table(const CellResult& cell);
ReadingTable failure_table(const CellResult& cell);

// The notes of rows and cells, each once, after the numbers of the cells that it concerns.
std::vector<std::string> study_notes(const StudyResult& result);
// One line for each change to the config since the folder's first run.
std::vector<std::string> extension_lines(const StudyResult& result);

}  // namespace svmrates
