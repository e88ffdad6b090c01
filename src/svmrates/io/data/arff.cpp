#include "svmrates/io/data/arff.hpp"

#include <algorithm>

#include "svmrates/core/error.hpp"
#include "svmrates/core/limits.hpp"
#include "svmrates/core/text.hpp"
#include "svmrates/io/data/first_rows.hpp"

namespace svmrates {
namespace {

// Reads lines such as "@attribute width real", passing over empty ones and comments.
class Declarations {
 public:
  explicit Declarations(std::string_view text) : rest_(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {}

  bool next() {
    while (!rest_.empty()) {
      const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
      text_ = trim(rest_.substr(0, end));
      rest_.remove_prefix(std::min(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1), rest_.size()));
      ++line_;
      if (!text_.empty() && !text_.starts_with('%')) return true;
    }
    return false;
  }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::string keyword() const { return lower_case(text_.substr(0, keyword_size())); }
  [[nodiscard]] std::string_view argument() const { return trim(text_.substr(keyword_size())); }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  [[nodiscard]] std::size_t keyword_size() const { return std::min(text_.find_first_of(" \t"), text_.size()); }

  std::string_view rest_;
  std::string_view text_;
  std::size_t line_ = 0;
};

std::string_view attribute_name(std::string_view argument) {
  if (argument.starts_with('\'') || argument.starts_with('"')) {
    return argument.substr(1, argument.find(argument.front(), 1) - 1);
  }
  return argument.substr(0, argument.find_first_of(" \t{"));
}

std::vector<std::string> listed_attributes(std::string_view file, const Declarations& declaration) {
  Record record;
  RecordReader::for_arff({file, declaration.argument()}, ',', declaration.line()).next(record);
  std::vector<std::string> names;
  for (const std::string_view name : record.fields) names.push_back(lower_case(name));
  return names;
}

void declare(std::string_view file, const Declarations& declaration, TableLayout& layout) {
  const std::string keyword = declaration.keyword();
  const auto refuse = [&](std::string_view rule) {
    throw InputError("{}: line {}: {}, got {}", file, declaration.line(), rule, quote(declaration.text()));
  };
  if (keyword == "@attribute") {
    if (++layout.width > limits::kDataColumns) refuse(fmt::format("there may be {} attributes", limits::kDataColumns));
    layout.spelled_header.emplace_back(attribute_name(declaration.argument()));
    layout.header.push_back(lower_case(layout.spelled_header.back()));
  } else if (keyword == "@inputs" || keyword == "@input") {
    layout.declared_inputs = listed_attributes(file, declaration);
  } else if (keyword == "@outputs" || keyword == "@output") {
    const std::vector<std::string> outputs = listed_attributes(file, declaration);
    if (outputs.size() != 1) refuse("there must be one output");
    layout.declared_label = outputs.front();
  } else if (keyword != "@relation") {
    refuse("a line above @data must be @relation, @attribute, @inputs or @outputs");
  }
}

}  // namespace

bool is_arff(std::string_view text) {
  Declarations first(text);
  return first.next() && (first.keyword() == "@relation" || first.keyword() == "@attribute");
}

TableLayout arff_layout(NamedText file) {
  TableLayout layout{.body = {file, ','}};
  Declarations declaration(file.text);
  while (declaration.next() && declaration.keyword() != "@data") declare(file.name, declaration, layout);
  Declarations first_row = declaration;
  if (layout.width == 0 || !first_row.next()) {
    throw InputError("{}: an ARFF file must have attributes, and rows below @data, got none", file.name);
  }
  if (first_row.text().starts_with('{')) {
    throw InputError("{}: line {}: sparse ARFF is not read; save it in LIBSVM's format or as CSV, got {}", file.name,
                     first_row.line(), quote(first_row.text()));
  }
  const char delimiter = first_row.text().find(',') != std::string_view::npos ? ',' : ' ';
  layout.body = RecordReader::for_arff({file.name, declaration.rest()}, delimiter, declaration.line() + 1);
  layout.first_rows = first_records(layout.body);
  return layout;
}

}  // namespace svmrates
