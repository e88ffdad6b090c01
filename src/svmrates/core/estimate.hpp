#pragma once

namespace svmrates {

// A number with the size of its error. Whoever returns one says which error that is.
struct Estimate {
  double value = 0;
  double error = 0;
};

}  // namespace svmrates
