#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "svmrates/io/data/unlabelled_rows.hpp"

namespace svmrates {

// The training file's label for a value of the decision function.
std::string predicted_label(const PredictionData& input, double value);

// CSV: each unlabelled row's line, its predicted label, and the decision function's value.
std::string predictions_csv(const PredictionData& input, std::span<const double> values);

// Throws InputError if something is at `path` other than an empty file, or predictions as predictions_csv() makes them.
void require_replaceable_predictions(const std::filesystem::path& path);

}  // namespace svmrates
