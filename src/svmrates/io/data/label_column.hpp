#pragma once

#include <span>
#include <string>
#include <vector>

#include "svmrates/io/data/text_table.hpp"

namespace svmrates {

// The first column named label, class, target or y that is not plainly a measurement.
std::optional<std::size_t> named_label_column(const TextTable& table);

// That one, else the last of `columns`, else the first. Throws InputError if the labels seem to be in another.
std::size_t guess_label_column(const TextTable& table, std::span<const std::size_t> columns,
                               std::vector<std::string>& notes);

}  // namespace svmrates
