#include "svmrates/io/data/error_table.hpp"

#include <map>

#include "svmrates/core/error.hpp"
#include "svmrates/core/limits.hpp"
#include "svmrates/io/data/text_table.hpp"

namespace svmrates {

ErrorTable parse_error_table(NamedText file, const ErrorColumns& columns) {
  TextTable table(file);
  const TableLayout& layout = table.layout();
  const bool named = !layout.header.empty() &&
                     (!layout.header_is_comment || table.find_column(columns.n) || table.find_column(columns.error));
  const bool plain = !named && layout.width == 2;
  const std::size_t n_column = plain && columns.n == "n" ? 0 : table.column(columns.n, "--n-column");
  const std::size_t error_column =
      plain && columns.error == "error" ? 1 : table.column(columns.error, "--error-column");
  if (n_column == error_column)
    throw InputError("{}: n and error must be two columns, got {} for both", file.name, table.describe(n_column));

  std::map<double, std::vector<double>> errors;
  for (std::int64_t rows = 1; table.next(); ++rows) {
    if (rows > limits::kFits)
      throw InputError("{}: a table may have at most {} rows, got more", file.name, limits::kFits);
    std::vector<double>& values = errors[table.count(n_column)];
    values.push_back(table.number(error_column));
    if (values.back() < 0) table.refuse(error_column, "must be >= 0");
  }
  ErrorTable result;
  for (auto& [n, values] : errors) result.sizes.push_back({.n = n, .values = std::move(values)});
  for (std::size_t j = 0; j < layout.header.size(); ++j) {
    if (named && j != n_column && j != error_column && !layout.header[j].empty()) {
      result.ignored_columns.push_back(layout.header[j]);
    }
  }
  return result;
}

}  // namespace svmrates
