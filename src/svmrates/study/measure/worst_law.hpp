#pragma once

#include <functional>
#include <span>

#include "svmrates/study/store/records.hpp"

namespace svmrates {

// The laws on offer, and how to measure a learner on them.
struct LawSearch {
  // For each law, a bound on the 0-1 excess risk. The surrogate's is taken to be twice that.
  std::vector<double> ceilings = {};
  bool is_ladder = false;      // the ceilings fall, and neighbours have similar risks
  double lower_bound = 0;      // on the worst risk, if one is known
  std::size_t first_rung = 0;  // those before it are known to be easy
  std::size_t most_replicates = 2;
  // How many samples of a law count as one. A law of few cells needs several to be measured as well as the others.
  std::function<std::size_t(std::size_t law)> batch = [](std::size_t /*law*/) { return 1; };
  // The risks on one pilot sample; NaN if the fit fails.
  std::function<ByRisk<double>(std::size_t law, std::size_t replicate)> measure = {};
};

// For each of the risks, the law with the largest mean. It knows no theorem: it tries the laws until their ceilings
// rule out the rest, and then gives more samples to those that may still be the worst. A law on which a fit fails is
// the worst, with the risk NaN.
std::vector<WorstLaw> find_worst_laws(const LawSearch& search, std::span<const Risk> risks);

}  // namespace svmrates
