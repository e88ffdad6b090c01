#include "svmrates/study/results/worst_case_notes.hpp"

#include <fmt/ranges.h>

#include "svmrates/study/plan/laws.hpp"
#include "svmrates/study/results/lower_bound.hpp"

namespace svmrates {

std::vector<std::string> worst_case_notes(const CellResult& result) {
  const Laws& laws = *result.cell.laws;
  std::map<std::string, std::vector<std::size_t>> edges;
  std::vector<double> ratios;
  for (const SizeResult& size : result.sizes) {
    if (const auto ratio = ratio_to_lower_bound(size)) ratios.push_back(*ratio);
    if (size.search == nullptr) continue;
    for (const WorstLaw& worst : size.search->worst) {
      if (!worst.at_edge) continue;
      std::vector<std::size_t>& sizes = edges[(worst.law == 0 ? laws.all.front() : laws.all.back()).name];
      if (sizes.empty() || sizes.back() != size.n) sizes.push_back(size.n);
    }
  }
  std::vector<std::string> notes;
  notes.reserve(edges.size() + 1);
  for (const auto& [edge, sizes] : edges) {
    notes.push_back(fmt::format("The search for the worst case ended at the edge of its range, {}, at n = {}.", edge,
                                fmt::join(sizes, ", ")));
  }
  if (!ratios.empty() && !result.cell.is_control()) {
    const auto [least, most] = std::ranges::minmax(ratios);
    notes.push_back(fmt::format(
        "At these sizes the mean 0-1 risk is {:.2f} to {:.2f} times the lower bound. No learner can beat it{}.", least,
        most, least < 0.995 ? ", so a ratio below 1 is noise, or a law that is not the very worst" : ""));
  }
  return notes;
}

}  // namespace svmrates
