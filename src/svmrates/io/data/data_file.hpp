#pragma once

#include <optional>
#include <string>

#include "svmrates/core/sample.hpp"
#include "svmrates/io/data/records.hpp"

namespace svmrates {

struct DataSet {
  Sample training = {};
  std::optional<Sample> test = {};  // with the same features and labels
  std::string positive_label = {};  // empty if the class does not occur
  std::string negative_label = {};
  std::string label_column = {};  // its name or number; empty in LIBSVM's format
};

// Reads LIBSVM's format or a table, as docs/data-files.md describes. `label` names or numbers a table's column of
// labels; if it is empty the column is found. Throws InputError.
DataSet parse_data(NamedText training, std::optional<NamedText> test = {}, const std::string& label = "");

// The same from files. An empty `test_path` is no test file.
DataSet read_data(const std::string& path, const std::string& test_path = "", const std::string& label = "");

}  // namespace svmrates
