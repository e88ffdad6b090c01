#include "svmrates/io/data/data_file.hpp"

#include <algorithm>

#include "svmrates/core/error.hpp"
#include "svmrates/core/files.hpp"
#include "svmrates/core/limits.hpp"
#include "svmrates/io/data/labelled_rows.hpp"

namespace svmrates {
namespace {

LabelledRows parse_either_format(NamedText file, ClassLabels& labels, const DataColumns& columns,
                                 const LabelledRows* training) {
  LabelledRows rows =
      looks_like_libsvm(file) ? parse_libsvm_rows(file, labels) : parse_table_rows(file, labels, columns, training);
  if (rows.sample.size() == 0) throw InputError("{}: must hold at least one row of values, got none", file.name);
  return rows;
}

// Adds columns of zeros to a LIBSVM file's, so that they start at index `first` and are at least `dimension` many.
void pad_sparse_rows(std::string_view file, LabelledRows& rows, int first, int dimension) {
  if (!rows.first_index) return;
  const int shift = *rows.first_index - first;
  const Points& narrow = rows.sample.x;
  Points wide{std::max(dimension, narrow.dimension + shift)};
  if (wide.dimension == narrow.dimension) return;
  require_few_values(file, narrow.size(), wide.dimension);
  wide.coordinates.resize(narrow.size() * wide.dimension);
  for (std::size_t i = 0; i < narrow.size(); ++i) std::ranges::copy(narrow[i], wide[i].begin() + shift);
  rows.sample.x = std::move(wide);
}

Sample with_signs(Sample sample, std::int8_t positive) {
  for (std::int8_t& y : sample.y) y = y == positive ? 1 : -1;
  return sample;
}

}  // namespace

DataSet parse_data(NamedText training, std::optional<NamedText> test, const DataColumns& columns) {
  ClassLabels labels;
  LabelledRows rows = parse_either_format(training, labels, columns, nullptr);
  const std::int8_t positive = labels.positive();
  DataSet data{.label_column = rows.label_column};
  if (test) {
    LabelledRows held = parse_either_format(*test, labels, columns, &rows);
    const int first = std::min(rows.first_index.value_or(1), held.first_index.value_or(1));
    const auto reach = [&](const LabelledRows& of) {
      return of.sample.dimension() + of.first_index.value_or(first) - first;
    };
    const int dimension = std::max(reach(rows), reach(held));
    pad_sparse_rows(training.name, rows, first, dimension);
    pad_sparse_rows(test->name, held, first, dimension);
    if (held.sample.dimension() != rows.sample.dimension()) {
      throw InputError("{}: must have {} features, as {} has, got {}", test->name, rows.sample.dimension(),
                       training.name, held.sample.dimension());
    }
    data.test = with_signs(std::move(held.sample), positive);
  }
  data.training = with_signs(std::move(rows.sample), positive);
  for (std::size_t i = 0; i < labels.names().size(); ++i) {
    (static_cast<int>(i) == positive ? data.positive_label : data.negative_label) = labels.names()[i];
  }
  return data;
}

DataSet read_data(const std::string& path, const std::string& test_path, const DataColumns& columns) {
  const std::string training = read_file(path, limits::kDataBytes);
  if (test_path.empty()) return parse_data({path, training}, std::nullopt, columns);
  const std::string test = read_file(test_path, limits::kDataBytes);
  return parse_data({path, training}, NamedText{test_path, test}, columns);
}

}  // namespace svmrates
