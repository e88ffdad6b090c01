#pragma once

#include <string>
#include <vector>

#include "svmrates/report/tables/reading_tables.hpp"

// Rows name only what differs between them. What they share is said once, beside the table.
namespace svmrates {

// Removes and returns the columns that name the same setting on every row.
std::vector<ReadingTable::Column> take_shared_columns(ReadingTable& table);

struct CaptionedTable {
  ReadingTable table = {};
  std::string caption = {};  // "Throughout, family: flat; d = 1.", or empty
};

// The rate table less its shared columns. That of a single cell stays whole.
CaptionedTable differing_rates(const StudyResult& result);

}  // namespace svmrates
