#include "svmrates/io/data/table_schema.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "svmrates/core/error.hpp"
#include "svmrates/core/limits.hpp"
#include "svmrates/core/text.hpp"
#include "svmrates/io/data/first_rows.hpp"
#include "svmrates/io/data/label_column.hpp"
#include "svmrates/io/data/row_names.hpp"
#include "svmrates/io/data/spelling.hpp"

namespace svmrates {
namespace {

// No and yes, if the column starts with one of them in some spelling.
std::vector<std::string> truth_values(const TableLayout& layout, std::size_t column) {
  constexpr std::array<std::array<const char*, 2>, 2> kSpellings{{{"no", "yes"}, {"false", "true"}}};
  const auto present = [&](const Record& row) { return !spelling::is_missing(field_at(row, column)); };
  const auto row = std::ranges::find_if(layout.first_rows, present);
  if (row == layout.first_rows.end()) return {};
  const std::string value = lower_case(row->fields[column]);
  for (const auto& [no, yes] : kSpellings) {
    if (value == no || value == yes) return {no, yes};
  }
  return {};
}

void collect_categories(TextTable table, const DataColumns& chosen, TableSchema& schema) {
  std::vector<std::pair<FeatureColumn*, std::set<std::string>>> found;
  for (const std::string& name : chosen.categorical) {
    const std::size_t column = table.column(name, "--categorical");
    const auto feature = std::ranges::find(schema.features, column, &FeatureColumn::column);
    if (feature == schema.features.end()) {
      throw InputError("{}: --categorical must name a feature, got {}", table.name(), table.describe(column));
    }
    found.emplace_back(&*feature, std::set<std::string>());
  }
  while (!found.empty() && table.next()) {
    if (chosen.drop_missing && schema.lacks_value(table.row())) continue;
    for (auto& [feature, values] : found) {
      values.insert(lower_case(table.text(feature->column)));
      if (values.size() > limits::kDataColumns) {
        table.refuse(feature->column, fmt::format("may have at most {} categories", limits::kDataColumns));
      }
    }
  }
  for (const auto& [feature, values] : found) feature->categories.assign(values.begin(), values.end());
}

void note_features(const TextTable& table, const TableSchema& schema, std::vector<std::string>& notes) {
  for (const auto& [column, categories] : schema.features) {
    const auto note = [&, j = column](std::string_view text) {
      notes.push_back(fmt::format("{}: {} {}", table.name(), table.describe(j), text));
    };
    if (categories.size() == 2) {
      note(fmt::format("is read as 0 for {} and 1 for {}", quote(categories[0]), quote(categories[1])));
    } else if (categories.size() > 2) {
      note(fmt::format("is read as {} features, one for each category", categories.size()));
    } else if (resembles_identifier(table.layout(), column)) {
      note("is used as a feature, but looks like row numbers or IDs; --ignore leaves it out");
    }
  }
}

}  // namespace

std::size_t TableSchema::dimension() const {
  std::size_t sum = 0;
  for (const FeatureColumn& feature : features) sum += feature.coordinates();
  return sum;
}

bool TableSchema::lacks_value(const Record& row) const {
  const auto missing = [&](std::size_t column) { return spelling::is_missing(row.fields[column]); };
  return (label && missing(*label)) || std::ranges::any_of(features, missing, &FeatureColumn::column);
}

TableSchema find_schema(const TextTable& table, const DataColumns& chosen, std::vector<std::string>& notes) {
  const TableLayout& layout = table.layout();
  TableSchema schema{.width = layout.width, .header = layout.header};
  const std::string& label = chosen.label.empty() ? layout.declared_label : chosen.label;
  if (!label.empty()) schema.label = table.column(label, "--label");
  for (const std::string& name : chosen.ignored) schema.ignored.push_back(table.column(name, "--ignore"));

  const auto ignored = [&](std::size_t j) { return std::ranges::count(schema.ignored, j) > 0; };
  const std::set<std::string> inputs(layout.declared_inputs.begin(), layout.declared_inputs.end());
  std::vector<std::size_t> columns = data_columns(layout);
  std::erase_if(columns, ignored);
  if (!schema.label && columns.size() > 1) schema.label = guess_label_column(table, columns, notes);
  std::erase_if(columns, [&](std::size_t j) {
    return j == schema.label || (!inputs.empty() && !inputs.contains(layout.header[j]));
  });
  if (!schema.label || columns.empty()) {
    throw InputError("{}: needs a column of labels and at least one of features", table.name());
  }
  for (std::size_t j = 0; j < layout.width; ++j) {
    if (j == schema.label || ignored(j) || !is_identifier(layout, j)) continue;
    notes.push_back(fmt::format("{}: left out {}, as row numbers or IDs; rename it if it is a feature", table.name(),
                                table.describe(j)));
  }
  for (const std::size_t j : columns) schema.features.push_back({j, truth_values(layout, j)});
  collect_categories(table, chosen, schema);
  note_features(table, schema, notes);
  return schema;
}

}  // namespace svmrates
