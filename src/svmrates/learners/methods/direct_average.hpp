#pragma once

#include <memory>
#include <mutex>

#include "svmrates/core/sample.hpp"

namespace svmrates {

// A Gaussian kernel average as a direct sum, for any width. The rows are arranged when they are first needed.
class DirectAverage {
 public:
  explicit DirectAverage(Sample sample);
  ~DirectAverage();

  // To 1e-6, however far x is from the rows.
  [[nodiscard]] double mean_label(Point x, double width) const;

 private:
  struct Arranged;

  mutable Sample sample_;  // until it is arranged
  mutable std::once_flag once_;
  mutable std::unique_ptr<const Arranged> arranged_;
};

}  // namespace svmrates
