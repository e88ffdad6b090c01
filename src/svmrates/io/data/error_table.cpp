#include "svmrates/io/data/error_table.hpp"

#include "svmrates/io/data/error_groups.hpp"

namespace svmrates {

ErrorTable parse_error_table(NamedText file, const ErrorColumns& columns) {
  ErrorGroups table = parse_error_groups(file, {.columns = columns});
  return {std::move(table.groups.front().sizes), std::move(table.ignored_columns)};
}

}  // namespace svmrates
