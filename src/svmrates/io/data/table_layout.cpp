#include "svmrates/io/data/table_layout.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "svmrates/core/error.hpp"
#include "svmrates/core/text.hpp"
#include "svmrates/io/data/spelling.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kInspectedRows = 100;

std::vector<Record> first_records(RecordReader reader) {
  std::vector<Record> records;
  for (Record record; records.size() < kInspectedRows && reader.next(record);) records.push_back(record);
  return records;
}

std::size_t numbers_in(const Record& record) {
  return static_cast<std::size_t>(std::ranges::count_if(record.fields, spelling::is_number));
}

struct TableShape {
  char delimiter = ',';
  std::size_t width = 0;
  std::size_t numbers = 0;
};

// The delimiter and width that explain the most numbers. A tie goes to the earlier delimiter: 0,5;0,5 has two either
// way.
TableShape likeliest_shape(NamedText file) {
  TableShape best;
  for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
    std::map<std::size_t, std::size_t> numbers_by_width;
    for (const Record& record : first_records({file, delimiter})) {
      if (record.fields.size() > 1) numbers_by_width[record.fields.size()] += numbers_in(record);
    }
    for (const auto& [width, numbers] : numbers_by_width) {
      if (numbers > best.numbers) best = {delimiter, width, numbers};
    }
  }
  if (best.numbers == 0) throw InputError("{}: must hold rows of numbers in at least two columns, got none", file.name);
  return best;
}

// Tells titles, the header and values apart, by whether words stand where the rows below have numbers.
class RowKinds {
 public:
  RowKinds(std::span<const Record> records, TableShape shape) : shape_(shape), votes_(shape.width) {
    for (const Record& record : records) {
      if (record.fields.size() != shape.width || numbers_in(record) == 0) continue;
      for (std::size_t j = 0; j < shape.width; ++j) votes_[j] += spelling::is_word(record.fields[j]) ? -1 : 1;
    }
  }

  [[nodiscard]] bool is_values(const Record& record) const {
    return record.fields.size() >= shape_.width && numbers_in(record) > 0 && !has_word_over_numbers(record);
  }

  // It may lack a name for the row names, and may name columns that are mostly empty.
  [[nodiscard]] bool is_header(const Record& record) const {
    const std::size_t width = record.fields.size();
    if (width < 2 || width + 1 < shape_.width || (width > shape_.width && shape_.delimiter == ' ')) return false;
    for (std::size_t j = 0; j < width; ++j) {
      const std::string_view field = record.fields[j];
      // pandas names the columns of an array 0, 1, 2, ...
      if (spelling::is_number(field) && field != std::to_string(j) && field != std::to_string(j - 1)) return false;
    }
    return has_word_over_numbers(record);
  }

 private:
  [[nodiscard]] bool has_word_over_numbers(const Record& record) const {
    for (std::size_t j = 0; j < std::min(shape_.width, record.fields.size()); ++j) {
      if (votes_[j] >= 0 && spelling::is_word(record.fields[j])) return true;
    }
    return false;
  }

  TableShape shape_;
  std::vector<int> votes_;  // for each column, numbers less words
};

// Such as "(cm), [kg], -".
bool holds_units(const Record& record) {
  return std::ranges::all_of(record.fields, [](std::string_view field) {
    return field.empty() || field == "-" || field.starts_with('(') || field.starts_with('[');
  });
}

// R's write.table puts no name over the row names.
bool start_with_row_names(std::span<const Record> rows) {
  std::set<std::string_view> seen;
  return std::ranges::all_of(rows, [&](const Record& row) {
    const std::string_view name = row.fields.front();
    const bool whole = name.find_first_not_of("0123456789") == std::string_view::npos;
    return (whole || spelling::is_word(name)) && seen.insert(name).second;
  });
}

void adopt_header(const Record& header, TableLayout& layout) {
  if (header.fields.size() < layout.width && start_with_row_names(layout.first_rows)) layout.header.emplace_back();
  for (const std::string_view name : header.fields) layout.header.push_back(lower_case(name));
  layout.width = layout.header.size();
}

// numpy's savetxt writes the header as a comment.
void adopt_commented_header(TableLayout& layout) {
  RecordReader reader = layout.body;
  Record record;
  reader.next(record);
  if (RecordReader({"", reader.comment()}, reader.delimiter()).next(record) && record.fields.size() == layout.width &&
      numbers_in(record) == 0) {
    adopt_header(record, layout);
    layout.header_is_comment = true;
  }
}

char first_proven_mark(std::span<const Record> rows) {
  for (const Record& row : rows) {
    for (const std::string_view field : row.fields) {
      if (const char mark = spelling::proven_mark(field)) return mark;
    }
  }
  return 0;
}

}  // namespace

TableLayout find_layout(NamedText file) {
  const TableShape shape = likeliest_shape(file);
  TableLayout layout{.body = {file, shape.delimiter}, .width = shape.width};
  const std::vector<Record> records = first_records(layout.body);
  const RowKinds kinds(records, shape);

  const Record* header = nullptr;
  const Record* last_heading = nullptr;
  for (const Record& record : records) {
    if (kinds.is_values(record)) break;
    if (header != nullptr && &record == header + 1 && holds_units(record)) {
      last_heading = &record;
    } else if (kinds.is_header(record)) {
      header = last_heading = &record;
    }
  }
  // All below the header is values, and with no header all from the first number on: a bad row is never a title.
  const auto has_values = [](const Record& record) { return record.fields.size() > 1 && numbers_in(record) > 0; };
  const auto skipped = header != nullptr ? last_heading - records.data() + 1
                                         : std::ranges::find_if(records, has_values) - records.begin();
  Record passed;
  for (std::ptrdiff_t i = 0; i < skipped; ++i) layout.body.next(passed);
  layout.first_rows = first_records(layout.body);
  layout.decimal_mark = first_proven_mark(layout.first_rows);
  if (header != nullptr) {
    adopt_header(*header, layout);
  } else {
    adopt_commented_header(layout);
  }
  return layout;
}

}  // namespace svmrates
