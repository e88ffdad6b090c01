// Any bytes are refused with InputError, or give a table whose slope, if it has one, lies inside its interval.
#include <cstdlib>

#include "svmrates/core/error.hpp"
#include "svmrates/io/data/error_groups.hpp"
#include "svmrates/stats/slope.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace svmrates;
  try {
    const ErrorGroups table = parse_error_groups({"table", {bytes, size}}, {.skip_gaps = true});
    const RateFit fit = fit_rate(table.groups.front().sizes);
    if (fit.slope && !(fit.slope->low <= fit.slope->beta && fit.slope->beta <= fit.slope->high)) std::abort();
  } catch (const InputError&) {
  }
  return 0;
}
