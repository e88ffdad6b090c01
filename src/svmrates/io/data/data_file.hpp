#pragma once

#include <optional>
#include <string>
#include <vector>

#include "svmrates/core/sample.hpp"
#include "svmrates/io/data/records.hpp"

namespace svmrates {

// Columns of a table, each a name or a number counted from 1.
struct DataColumns {
  std::string label = {};  // empty: found from the table
  std::vector<std::string> ignored = {};
};

struct DataSet {
  Sample training = {};
  std::optional<Sample> test = {};  // with the same features and labels
  std::string positive_label = {};  // empty if the class does not occur
  std::string negative_label = {};
  std::string label_column = {};  // its name or number; empty in LIBSVM's format
};

// Reads LIBSVM's format or a table, as docs/data-files.md describes. Throws InputError.
DataSet parse_data(NamedText training, std::optional<NamedText> test = {}, const DataColumns& columns = {});

// The same from files. An empty `test_path` is no test file.
DataSet read_data(const std::string& path, const std::string& test_path = "", const DataColumns& columns = {});

}  // namespace svmrates
