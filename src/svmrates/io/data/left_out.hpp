#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

namespace svmrates {

// Counts what a reader passes over for one reason.
class LeftOut {
 public:
  void add(std::size_t line) {
    if (count_++ == 0) first_line_ = line;
  }

  // Adds, say, "t.csv: left out 2 rows with n = 0, the first on line 2".
  void report(std::string_view file, std::string_view noun, std::string_view reason,
              std::vector<std::string>& notes) const {
    if (count_ == 0) return;
    notes.push_back(fmt::format("{}: left out {} {}{} {}, {}on line {}", file, count_, noun, count_ > 1 ? "s" : "",
                                reason, count_ > 1 ? "the first " : "", first_line_));
  }

 private:
  std::size_t count_ = 0;
  std::size_t first_line_ = 0;
};

}  // namespace svmrates
