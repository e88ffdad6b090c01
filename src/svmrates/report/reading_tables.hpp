#pragma once

#include <string>
#include <vector>

#include "svmrates/study/results.hpp"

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

// The notes of rows and cells, each once, after the numbers of the cells that it concerns.
std::vector<std::string> study_notes(const StudyResult& result);
// One line for each change to the config since the folder's first run.
std::vector<std::string> extension_lines(const StudyResult& result);
// Empty if the study is finished.
std::string unfinished_warning(const StudyResult& result);

}  // namespace svmrates
