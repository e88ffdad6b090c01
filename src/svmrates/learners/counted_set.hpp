#pragma once

#include "svmrates/counts/counted_sample.hpp"
#include "svmrates/learners/training_set.hpp"
#include "svmrates/learners/tuning.hpp"

namespace svmrates {

// Tuning passes over a candidate that would need more rows.
inline constexpr std::size_t kMostTunedRows = std::size_t{1} << 21U;

// Counts cannot be shuffled, so a sample that tuning will split is drawn as the union of its parts.
std::shared_ptr<const TrainingSet> as_training_set(const CountedSample& sample, const std::optional<Tuning>& tuning);

// The bins that suit a learner with this blur.
Binning binning_for(const Blur& blur, int dimension, Accuracy accuracy);

}  // namespace svmrates
