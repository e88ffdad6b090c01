#pragma once

#include <string>
#include <vector>

#include "svmrates/io/data/records.hpp"

namespace svmrates {

// What the first rows of a file tell about its table.
struct TableLayout {
  RecordReader body;                     // stands before the first row of values
  std::size_t width = 0;                 // fields in a row
  std::vector<std::string> header = {};  // in lower case, "" over row names; empty if the file has none
  bool header_is_comment = false;        // and so may be no header at all
  std::vector<Record> first_rows = {};
  char decimal_mark = 0;  // 0 if those rows prove none
};

// Throws InputError if the text holds no table with numbers.
TableLayout find_layout(NamedText file);

}  // namespace svmrates
