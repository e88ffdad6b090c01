#pragma once

#include <span>
#include <string_view>

namespace svmrates::benchmark {

// Rows of the table that are measured together. `shrink` divides every n by 2^shrink.
struct Section {
  std::string_view name;
  void (*run)(int shrink);
};

[[nodiscard]] std::span<const Section> sections();

}  // namespace svmrates::benchmark
