#pragma once

#include "svmrates/io/data/table_layout.hpp"

// Weka's ARFF, and KEEL's variant of it: lines that start with @ declare the columns, and the rows follow @data.
namespace svmrates {

bool is_arff(std::string_view text);

// Throws InputError.
TableLayout arff_layout(NamedText file);

}  // namespace svmrates
