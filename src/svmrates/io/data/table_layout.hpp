#pragma once

#include <optional>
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
  char decimal_mark = 0;                          // 0 if those rows prove none
  std::vector<std::string> spelled_header = {};   // in the file's own letter case
  std::string declared_label = {};                // by KEEL's @outputs
  std::vector<std::string> declared_inputs = {};  // by KEEL's @inputs
  std::vector<std::string> notes = {};            // what was assumed
};

// What the user, or another file, tells about a table.
struct LayoutHints {
  std::optional<bool> header = {};  // whether the first row names the columns
  bool allow_one_column = false;
};

// Throws InputError if the text holds no table with numbers.
TableLayout find_layout(NamedText file);
TableLayout find_layout(NamedText file, LayoutHints hints);

}  // namespace svmrates
