#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace svmrates {

// A file's bytes, and its name for messages.
struct NamedText {
  std::string_view name;
  std::string_view text;
};

// The fields of one row, without their quotes, the space around them, or empty ones at the end.
struct Record {
  std::size_t line = 0;
  std::vector<std::string_view> fields = {};
};

// Splits text into records, passing over empty rows and lines that start with #. The delimiter ' ' stands for any run
// of spaces and tabs. A copy reads on from the same place.
class RecordReader {
 public:
  // Throws InputError if the bytes are not text.
  RecordReader(NamedText file, char delimiter);

  // For the rows of an ARFF file, whose text starts at `line`: comments start with %, and quotes may be single.
  static RecordReader for_arff(NamedText rows, char delimiter, std::size_t line);

  // False at the end of the text.
  bool next(Record& record);

  [[nodiscard]] char delimiter() const { return delimiter_; }
  // The last comment passed, without its #.
  [[nodiscard]] std::string_view comment() const { return comment_; }

 private:
  [[nodiscard]] bool at_comment() const;
  void take_fields(Record& record);
  void skip_blanks();
  [[nodiscard]] bool ends_field(std::size_t position) const;
  bool take_quoted(std::string_view& field);
  std::string_view take_field();
  void take_line_end();

  std::string_view name_;
  std::string_view rest_;
  std::string_view comment_;
  char delimiter_;
  std::size_t line_ = 1;
  bool arff_ = false;
};

}  // namespace svmrates
