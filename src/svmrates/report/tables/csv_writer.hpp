#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace svmrates {

// Builds RFC 4180 CSV, field by field.
class CsvWriter {
 public:
  explicit CsvWriter(std::string_view header) : text_(std::string(header) + '\n') {}

  // Text stays on one line, and text that a spreadsheet would take for a formula gets an apostrophe before it.
  CsvWriter& operator<<(std::string_view text);
  CsvWriter& operator<<(std::optional<double> number);  // empty if absent or NaN
  CsvWriter& operator<<(double number) { return *this << std::optional(number); }
  CsvWriter& operator<<(std::size_t count);
  void end_row() { text_.back() = '\n'; }

  [[nodiscard]] std::string take() { return std::move(text_); }

 private:
  std::string text_;
};

}  // namespace svmrates
