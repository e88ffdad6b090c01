#pragma once

#include <cstddef>

#include "svmrates/study/store/records.hpp"

namespace svmrates {

// One piece of work. With its cell it is self-contained, so any thread of any process gives the same record.
struct Task {
  enum class Kind { probe, audit, population, fit, search };

  Kind kind = Kind::fit;
  std::size_t cell = 0;
  std::size_t n = 0;
  std::size_t replicate = 0;  // for a probe, how many
  Hyperparameters at = {};    // unless the learner chooses them
  int level = 0;              // of accuracy
  bool snapshot = false;
  std::size_t bytes = 0;  // about the most memory that it takes
  std::size_t law = 0;
  bool early = false;  // it runs out of turn, to time the study
};

// The task's record, with the key left empty. A learner's failure is a record too, not an exception.
StoredRecord execute(const Cell& cell, const Task& task);

// The relative cost of one fit. A model, so that no decision that rests on it depends on a clock.
inline double fit_cost(std::size_t n) { return static_cast<double>(n) + 256; }
double fit_cost(const Cell& cell, std::size_t n);

// The rows that a fit solves for: n, or under counts an estimate, which takes some milliseconds.
std::size_t fit_rows(const Cell& cell, std::size_t n, const Hyperparameters& at);
std::size_t fit_bytes(const Cell& cell, std::size_t n, const Hyperparameters& at);

// A task as one line of text, to send to another process.
std::string encode_task(const Task& task);
Task decode_task(std::string_view line);

}  // namespace svmrates
