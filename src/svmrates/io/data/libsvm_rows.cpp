// LIBSVM's format: a label, then index:value for each feature that is not zero.
#include <algorithm>
#include <charconv>
#include <cmath>

#include "svmrates/core/error.hpp"
#include "svmrates/core/limits.hpp"
#include "svmrates/core/text.hpp"
#include "svmrates/io/data/labelled_rows.hpp"
#include "svmrates/io/data/spelling.hpp"

namespace svmrates {
namespace {

struct SparseValue {
  std::size_t index = 0;
  double value = 0;
};

std::optional<SparseValue> parse_sparse_value(std::string_view field) {
  const std::size_t colon = field.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + colon, index);
  const auto value = spelling::number(field.substr(colon + 1), '.');
  if (error != std::errc{} || end != field.data() + colon || !value) return std::nullopt;
  return SparseValue{index, *value};
}

// In increasing order of index.
void read_sparse_row(std::string_view file, const Record& record, std::vector<SparseValue>& row) {
  row.clear();
  for (const std::string_view field : std::span(record.fields).subspan(1)) {
    if (field.starts_with('#')) break;
    if (field.starts_with("qid:")) continue;
    const auto entry = parse_sparse_value(field);
    if (!entry || !std::isfinite(entry->value) || entry->index > limits::kDataColumns) {
      throw InputError("{}: line {}: a feature must be index:value, with an index up to {} and a finite value, got {}",
                       file, record.line, limits::kDataColumns, quote(field));
    }
    row.push_back(*entry);
  }
  std::ranges::sort(row, {}, &SparseValue::index);
  if (const auto twice = std::ranges::adjacent_find(row, {}, &SparseValue::index); twice != row.end()) {
    throw InputError("{}: line {}: an index may occur once, got {} twice", file, record.line, twice->index);
  }
}

std::int8_t read_sparse_label(std::string_view file, const Record& record, ClassLabels& labels) {
  const std::string_view label = record.fields.front();
  if (spelling::is_missing(label) || label.find(':') != std::string_view::npos) {
    throw InputError("{}: line {}: the label must not be missing, got {}", file, record.line, quote(label));
  }
  const auto entered = labels.enter(label);
  if (!entered) throw InputError("{}: line {}: the label {}, got {}", file, record.line, labels.rule(), quote(label));
  return *entered;
}

}  // namespace

// Not by the first row alone, since a row of zeros has only a label.
bool looks_like_libsvm(NamedText file) {
  RecordReader reader(file, ' ');
  Record record;
  for (int rows = 0; rows < 100 && reader.next(record); ++rows) {
    if (record.fields.size() < 2 || record.fields[0].find_first_of(",;") != std::string_view::npos) continue;
    if (record.fields[1].starts_with("qid:") || parse_sparse_value(record.fields[1])) return true;
  }
  return false;
}

// Two passes, so that the size is checked before the dense matrix is made.
LabelledRows parse_libsvm_rows(NamedText file, ClassLabels& labels) {
  LabelledRows rows;
  Record record;
  std::vector<SparseValue> row;
  std::size_t first = 1;
  std::size_t last = 0;
  for (RecordReader reader(file, ' '); reader.next(record);) {
    read_sparse_row(file.name, record, row);
    rows.sample.y.push_back(read_sparse_label(file.name, record, labels));
    if (!row.empty()) first = std::min(first, row.front().index);
    last = std::max({last, first, row.empty() ? 0 : row.back().index});
    require_few_values(file.name, rows.sample.size(), last + 1 - first);
  }
  rows.first_index = static_cast<int>(first);
  Points& x = rows.sample.x;
  x.dimension = static_cast<int>(last + 1 - first);
  x.coordinates.resize(rows.sample.size() * (last + 1 - first));
  RecordReader reader(file, ' ');
  for (std::size_t i = 0; reader.next(record); ++i) {
    read_sparse_row(file.name, record, row);
    for (const auto& [index, value] : row) x[i][index - first] = value;
  }
  return rows;
}

}  // namespace svmrates
