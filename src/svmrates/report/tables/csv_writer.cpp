#include "svmrates/report/tables/csv_writer.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "svmrates/report/escape.hpp"

namespace svmrates {

CsvWriter& CsvWriter::operator<<(std::string_view text) {
  std::string field = printable(text);
  const std::size_t first = field.find_first_not_of(' ');
  if (first != std::string::npos && field.find_first_of("=+-@") == first) field.insert(0, "'");
  if (field.find_first_of(",;\"") != std::string::npos) {
    field = '"' + boost::replace_all_copy(field, "\"", "\"\"") + '"';
  }
  text_ += field + ',';
  return *this;
}

CsvWriter& CsvWriter::operator<<(std::optional<double> number) {
  if (number && !std::isnan(*number)) fmt::format_to(std::back_inserter(text_), "{}", *number);
  text_ += ',';
  return *this;
}

CsvWriter& CsvWriter::operator<<(std::size_t count) {
  fmt::format_to(std::back_inserter(text_), "{},", count);
  return *this;
}

}  // namespace svmrates
