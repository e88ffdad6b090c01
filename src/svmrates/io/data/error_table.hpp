#pragma once

#include <string>
#include <vector>

#include "svmrates/io/data/records.hpp"
#include "svmrates/stats/summary.hpp"

namespace svmrates {

// Each a name, or a number counted from 1.
struct ErrorColumns {
  std::string n = "n";
  std::string error = "error";
};

struct ErrorTable {
  std::vector<Replicates> sizes = {};  // in increasing order of n
  std::vector<std::string> ignored_columns = {};
};

// Errors against sample sizes; rows with the same n are replicates. Two columns with no header are n and error.
// Throws InputError.
ErrorTable parse_error_table(NamedText file, const ErrorColumns& columns = {});

}  // namespace svmrates
