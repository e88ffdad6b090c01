// A data set as a table: one column of labels, and numeric features in the others.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "svmrates/core/error.hpp"
#include "svmrates/core/text.hpp"
#include "svmrates/io/data/labelled_rows.hpp"
#include "svmrates/io/data/spelling.hpp"
#include "svmrates/io/data/text_table.hpp"

namespace svmrates {
namespace {

constexpr std::array kLabelNames{"label", "class", "target", "y"};
constexpr std::array<std::string_view, 8> kRowNameHeaders{"",    "#",        "id",        "index",
                                                          "row", "rownames", "row.names", "unnamed: 0"};

// All but row names, and the eta that `svmrates sample` writes after y.
std::vector<std::size_t> data_columns(const TableLayout& layout) {
  const auto& header = layout.header;
  std::vector<std::size_t> columns;
  for (std::size_t j = 0; j < layout.width; ++j) {
    const bool names_rows = !header.empty() && columns.empty() && std::ranges::count(kRowNameHeaders, header[j]) > 0;
    const bool is_eta = !header.empty() && j > 0 && header[j] == "eta" && header[j - 1] == "y";
    if (!names_rows && !is_eta) columns.push_back(j);
  }
  return columns;
}

bool holds_fractions(const TableLayout& layout, std::size_t column) {
  return std::ranges::any_of(layout.first_rows, [&](const Record& row) {
    if (column >= row.fields.size()) return false;
    const double value = spelling::number(row.fields[column], layout.decimal_mark == ',' ? ',' : '.').value_or(0);
    return std::isfinite(value) && value != std::floor(value);
  });
}

// A column with a label's name, else the last, else the first; but none that is plainly a measurement.
std::size_t guess_label_column(const TextTable& table, std::span<const std::size_t> columns) {
  std::vector<std::size_t> candidates;
  for (const char* name : kLabelNames) {
    if (const auto found = table.find_column(name)) candidates.push_back(*found);
  }
  candidates.insert(candidates.end(), {columns.back(), columns.front()});
  const auto found =
      std::ranges::find_if(candidates, [&](std::size_t j) { return !holds_fractions(table.layout(), j); });
  return found != candidates.end() ? *found : candidates.front();
}

// The columns, put in the order of the training file's features.
void follow_training_order(std::string_view file, const TextTable& table, const std::vector<std::string>& names,
                           std::vector<std::size_t>& columns) {
  std::multimap<std::string_view, std::size_t> by_name;
  for (const std::size_t j : columns) by_name.emplace(table.layout().header[j], j);
  columns.clear();
  for (const std::string& name : names) {
    const auto found = by_name.lower_bound(name);
    if (found == by_name.end() || found->first != name) {
      throw InputError("{}: needs a column named {}, as the training file has", file, quote(name));
    }
    columns.push_back(by_name.extract(found).mapped());
  }
  if (!by_name.empty()) {
    throw InputError("{}: {} is not in the training file", file, table.describe(by_name.begin()->second));
  }
}

}  // namespace

LabelledRows parse_table_rows(NamedText file, ClassLabels& labels, const DataColumns& chosen,
                              const LabelledRows* training) {
  TextTable table(file);
  const TableLayout& layout = table.layout();
  const bool named = !layout.header.empty();
  // Two tables that both have a header, or both lack one.
  const bool alike = training != nullptr && named != training->feature_names.empty() && !training->first_index;
  const bool by_name = named && alike;
  std::vector<std::size_t> columns = data_columns(layout);
  for (const std::string& name : chosen.ignored) {
    // A test file need not have a column that the training file has no use for.
    if (!by_name || !spelling::is_word(name) || table.find_column(name))
      std::erase(columns, table.column(name, "--ignore"));
  }
  if (columns.size() < 2) throw InputError("{}: needs a column of labels and at least one of features", file.name);
  if (alike && !named && std::ssize(columns) != training->sample.dimension() + 1) {
    throw InputError("{}: must have {} features, as the training file has, got {}", file.name,
                     training->sample.dimension(), columns.size() - 1);
  }
  const std::string& wanted = alike && !training->label_column.empty() ? training->label_column : chosen.label;
  const std::size_t label_column =
      wanted.empty() ? guess_label_column(table, columns) : table.column(wanted, "--label");
  std::erase(columns, label_column);
  if (by_name) follow_training_order(file.name, table, training->feature_names, columns);

  LabelledRows rows{.label_column = named ? layout.header[label_column] : std::to_string(label_column + 1)};
  for (std::size_t j = 0; named && j < columns.size(); ++j) rows.feature_names.push_back(layout.header[columns[j]]);
  rows.sample.x.dimension = static_cast<int>(columns.size());
  while (table.next()) {
    require_few_values(file.name, rows.sample.size() + 1, columns.size());
    for (const std::size_t j : columns) {
      if (rows.sample.size() == 0 && spelling::is_word(table.text(j))) {
        table.refuse(j, "must be a finite number (--ignore leaves a column out)");
      }
      rows.sample.x.coordinates.push_back(table.number(j));
    }
    const auto entered = labels.enter(table.text(label_column));
    if (!entered) table.refuse(label_column, labels.rule() + " (--label picks another column of labels)");
    rows.sample.y.push_back(*entered);
  }
  return rows;
}

}  // namespace svmrates
