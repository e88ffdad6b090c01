#pragma once

#include <string>

#include "svmrates/study/run/run.hpp"

// The values of the options of `run`, `check` and `report`. Each function throws InputError.
namespace svmrates::cli {

// "3/16"; the whole study if the text is empty.
Shard parse_shard(const std::string& text);

// Bytes, from "1.5GB", "512 MiB", "8g" or "1e9".
std::size_t parse_memory(const std::string& text);

int parse_threads(const std::string& text);

}  // namespace svmrates::cli
