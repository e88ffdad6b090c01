#pragma once

#include <span>
#include <vector>

#include "svmrates/io/data/records.hpp"

// What the first rows of a table show.
namespace svmrates {

// Up to 100 records, from where the reader stands.
std::vector<Record> first_records(RecordReader reader);

// Whether the column holds a different whole number, or word, in every row.
bool tells_rows_apart(std::span<const Record> rows, std::size_t column);

// Whether the column goes up by one from row to row.
bool counts_rows(std::span<const Record> rows, std::size_t column);

// Whether the first column is as R's write.table writes row names: words, quoted numbers, or a count.
bool start_with_row_names(std::span<const Record> rows);

// Whether the first row could be the header 0, 1, 2, ... that pandas gives to an array.
bool may_number_columns(std::span<const Record> rows);

// Empty if the row is too short.
inline std::string_view field_at(const Record& row, std::size_t column) {
  return column < row.fields.size() ? row.fields[column] : std::string_view();
}

inline bool is_digits(std::string_view field) {
  return !field.empty() && field.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace svmrates
