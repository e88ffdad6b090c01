// Any bytes are refused with InputError, or expand to a number of cells within the limit.
#include "svmrates/config/config.hpp"

#include <cstdlib>

#include "svmrates/core/error.hpp"
#include "svmrates/core/limits.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace svmrates;
  try {
    const StudySpec study = parse_config({bytes, size}, "config");
    if (study.cells.empty() || std::ssize(study.cells) > limits::kCells) std::abort();
  } catch (const InputError&) {
  }
  return 0;
}
