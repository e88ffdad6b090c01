#pragma once

#include <optional>
#include <string>
#include <vector>

#include "svmrates/io/data/labelled_rows.hpp"

// Rows whose labels are to be predicted.
namespace svmrates {

struct UnlabelledRows {
  Points x = {};
  std::vector<std::size_t> lines = {};  // of each row, in its file
};

struct PredictionData {
  DataSet data = {};
  UnlabelledRows unlabelled = {};
  std::string positive_spelling = {};  // as the training file writes the label
  std::string negative_spelling = {};
};

// As parse_data(), and gives the rows of `unlabelled` the training file's features. Throws InputError.
PredictionData parse_prediction_data(NamedText training, std::optional<NamedText> test,
                                     std::optional<NamedText> unlabelled, const DataColumns& columns);

// The same from files. An empty path is no file.
PredictionData read_prediction_data(const std::string& path, const std::string& test_path,
                                    const std::string& unlabelled_path, const DataColumns& columns);

UnlabelledRows parse_unlabelled_table(NamedText file, ClassLabels labels, const DataColumns& chosen,
                                      const TableSchema& training, std::vector<std::string>& notes);

}  // namespace svmrates
