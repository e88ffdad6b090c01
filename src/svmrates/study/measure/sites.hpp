#pragma once

#include <optional>
#include <vector>

#include "svmrates/study/store/records.hpp"

namespace svmrates {

// Where a series of replicates is fitted: one size, on one of the cell's laws.
struct Site {
  std::size_t n = 0;
  std::size_t law = 0;
  std::string key = {};  // of its fits and its audit
};

// The stored search at n. Null if it is still to do, or the cell has none.
const ProbeRecord* stored_search(const Cell& cell, const Records& records, std::size_t n);

// Where a risk is measured at n. Absent until the search for the worst law is done, if there is one.
std::optional<Site> site_of(const Cell& cell, const Records& records, std::size_t n, Risk risk);
// Those of all risks, each once, with the 0-1 risk's first.
std::vector<Site> sites_of(const Cell& cell, const Records& records, std::size_t n);

}  // namespace svmrates
