#pragma once

#include <cstdint>

// The stated limits of input. docs/limits.md lists them for users.
namespace svmrates::limits {

inline constexpr std::int64_t kConfigBytes = 1 << 20;
inline constexpr std::int64_t kConfigNesting = 16;
inline constexpr std::int64_t kExpandedConfigBytes = 1 << 24;  // every cell written out in full
inline constexpr std::int64_t kCells = 10'000;
inline constexpr std::int64_t kSizes = 1'000;
inline constexpr std::int64_t kComparisons = 32;     // theorems beside one cell
inline constexpr std::int64_t kHyperparameters = 4;  // a search scans their product
inline constexpr std::int64_t kHyperparameterName = 64;
inline constexpr std::int64_t kWorstOver = 1'000;  // distributions among which the worst is sought
inline constexpr std::int64_t kFits = 10'000'000;
inline constexpr std::int64_t kSampleSize = std::int64_t{1} << 28;
inline constexpr std::int64_t kCountedSampleSize = std::int64_t{1} << 50;
inline constexpr std::int64_t kDimension = 1'000;  // of a distribution
inline constexpr std::int64_t kDataBytes = std::int64_t{1} << 31;
inline constexpr std::int64_t kDataValues = std::int64_t{1} << 28;  // rows times features
inline constexpr std::int64_t kDataColumns = 100'000;

}  // namespace svmrates::limits
