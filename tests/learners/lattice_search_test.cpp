#include "svmrates/learners/lattice_search.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace svmrates {
namespace {

template <class Score>
LatticeSearch finished_search(const SearchSpace& space, Score score) {
  LatticeSearch search(space, 1e-6);
  for (auto wanted = search.wanted(); !wanted.empty(); wanted = search.wanted()) {
    std::vector<double> scores;
    scores.reserve(wanted.size());
    for (const Hyperparameters at : wanted) scores.push_back(score(std::log2(at.lambda), std::log2(at.gamma)));
    search.tell(scores);
  }
  return search;
}

TEST(LatticeSearch, LeavesItsFirstScanToFindAMinimumBeyond) {
  const auto bowl = [](double l, double g) { return 1 + std::pow(l + 15, 2) + std::pow(g - 17, 2); };
  const LatticeSearch search = finished_search({.n = 128, .gamma_from = 1, .gamma_to = 256}, bowl);
  EXPECT_DOUBLE_EQ(search.best().lambda, 0x1p-15);
  EXPECT_DOUBLE_EQ(search.best().gamma, 0x1p17);
  EXPECT_TRUE(search.interior());
}

TEST(LatticeSearch, SaysWhenTheScoreFallsWithoutEnd) {
  const LatticeSearch search = finished_search({.n = 128, .fixed_gamma = 3}, [](double l, double) { return 100 + l; });
  EXPECT_FALSE(search.interior());
  EXPECT_EQ(search.best().gamma, 3);
}

}  // namespace
}  // namespace svmrates
