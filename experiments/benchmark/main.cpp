#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "rows.hpp"
#include "svmrates/svm/fit.hpp"

int main(int argc, char** argv) {
  using svmrates::benchmark::Section;
  const std::span<const Section> sections = svmrates::benchmark::sections();
  std::vector<Section> chosen;
  int shrink = 0;
  for (const std::string_view word : std::span(argv + 1, argv + argc)) {
    const auto named = std::find_if(sections.begin(), sections.end(), [&](const Section& s) { return s.name == word; });
    if (named != sections.end()) {
      chosen.push_back(*named);
    } else if (word == "--quick") {
      shrink = 5;
    } else {
      std::FILE* stream = word == "--help" ? stdout : stderr;
      fmt::print(stream, "usage: svmrates_benchmark [--quick] [SECTION...]\n--quick divides every n by 32. Sections:");
      for (const Section& section : sections) fmt::print(stream, " {}", section.name);
      fmt::print(stream, "\n");
      return word == "--help" ? 0 : 2;
    }
  }
  if (chosen.empty()) chosen.assign(sections.begin(), sections.end());
  fmt::print("CPU time of one thread; vector path: {}\n\n| Case | Result | Target | Details |\n|---|---|---|---|\n",
             svmrates::simd_target());
  for (const Section& section : chosen) section.run(shrink);
}
