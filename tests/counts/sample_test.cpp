#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "counts/trial.hpp"
#include "svmrates/core/error.hpp"

namespace svmrates::testing {
namespace {

CountedLaw plane() { return CountedLaw(distribution("flat", {{"dimension", 2.0}})); }

std::multiset<std::vector<double>> labelled_points(const CountedSample& sample, double length = 1e-12) {
  const Sample rows = sample.rows({length});
  std::multiset<std::vector<double>> points;
  for (std::size_t i = 0; i < rows.size(); ++i) points.insert({rows.x[i][0], rows.x[i][1], 1.0 * rows.y[i]});
  return points;
}

// sum of weight y exp(-|x - centre|^2 / width^2): a kernel average's vote.
double kernel_vote(const Sample& rows, double centre, double width) {
  double vote = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double square = 0;
    for (const double x : rows.x[i]) square += std::pow((x - centre) / width, 2);
    vote += rows.weight(i) * rows.y[i] * std::exp(-square);
  }
  return vote;
}

TEST(CountedSample, WeightsArePositiveAndSumToOne) {
  for (const TrialSpec& spec : agreement_trials()) {
    const CountedLaw law(spec.example.make());
    for (const std::uint64_t n : {1U, 50U, 30'000U}) {
      const Sample rows = CountedSample(law, n, 1).rows({spec.width});
      EXPECT_GT(std::ranges::min(rows.weights), 0) << spec.name();
      EXPECT_NEAR(std::accumulate(rows.weights.begin(), rows.weights.end(), 0.0), 1, 1e-11) << spec.name();
    }
  }
}

TEST(CountedSample, TheSeedAloneDecidesThePoints) {
  const auto points = labelled_points({plane(), 500, 1});
  EXPECT_EQ(points.size(), 500U);
  EXPECT_EQ(points, labelled_points({plane(), 500, 1}, 0.003));
  EXPECT_NE(points, labelled_points({plane(), 500, 2}));
}

// Another sample's vote would differ by about the noise.
TEST(CountedSample, EveryLevelShowsTheSameSampleToAKernelAverage) {
  constexpr double kWidth = 0.15;
  const CountedSample sample(plane(), 100'000, 1);
  const Sample points = sample.rows({1e-12});
  const double noise = kWidth * std::sqrt(std::acos(0.0) / 100'000);
  for (const double centre : {0.45, 0.5, 0.6}) {
    for (const int level : {0, 1, 2}) {
      EXPECT_NEAR(kernel_vote(sample.rows({kWidth, level}), centre, kWidth), kernel_vote(points, centre, kWidth),
                  std::ldexp(0.4 * noise, -level));
    }
  }
}

TEST(CountedSample, ALatticeOnALineCountsTheSamplesOwnPoints) {
  const CountedSample sample(CountedLaw(distribution("flat")), 5000, 1);
  const Sample points = sample.rows({1e-12});
  const Sample cubes = sample.rows({.length = 0.13, .lattice_corner = std::vector{-0.02}});
  for (std::size_t k = 0; k < cubes.size(); ++k) {
    double inside = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (points.y[i] == cubes.y[k] && std::abs(points.x[i][0] - cubes.x[k][0]) < 0.065) inside += points.weights[i];
    }
    EXPECT_NEAR(cubes.weights[k], inside, 1e-12);
  }
}

TEST(CountedSample, FoldsAreDisjointAndJoinToTheWhole) {
  const std::vector<CountedSample> folds = CountedSample(plane(), 302, 1).folds(3);
  auto points = labelled_points(CountedSample::join(folds, 1));
  EXPECT_EQ(points.size(), 201U);
  points.merge(labelled_points(folds[1]));
  EXPECT_EQ(points, labelled_points(CountedSample::join(folds)));
  EXPECT_EQ(std::set(points.begin(), points.end()).size(), 302U);
}

TEST(CountedSample, TheEstimateOfRowsIsWithinAFactorOfTwo) {
  for (const TrialSpec& spec : agreement_trials()) {
    const CountedLaw law(spec.example.make());
    const Binning binning{spec.width, 1};
    for (const std::uint64_t n : {300U, 1'000'000U}) {
      const auto rows = static_cast<double>(CountedSample(law, n, 1).rows(binning).size());
      EXPECT_NEAR(std::log2(static_cast<double>(estimate_rows(law, n, binning)) / rows), 0, 1) << spec.name() << n;
    }
  }
}

TEST(CountedSample, RefusesWhatItCannotDo) {
  for (const char* family : {"flat", "multiscale", "hypercube"}) {
    const auto wide = distribution(family, {{"dimension", 4.0}});
    EXPECT_EQ(why_no_counts(*wide), "its dimension is 4, and counts need at most 3");
    EXPECT_THROW(CountedLaw{wide}, InputError);
  }
  const Values ridge{{"dimension", 2.0}, {"eta", "x1"}, {"density", "1+1e6*exp(-1e12*(x1-0.3)^2)"}};
  const auto thin = distribution("formula", ridge);
  EXPECT_THROW(CountedLaw{thin}, InputError);
  EXPECT_FALSE(why_no_counts(*distribution("manifold", {{"base", "flat"}, {"ambient_dimension", 20.0}})));
  EXPECT_THROW(CountedSample(plane(), 0, 1), InputError);
  EXPECT_THROW(CountedSample(plane(), kLargestCountedSample + 1, 1), InputError);
  const CountedSample sample(plane(), kLargestCountedSample, 1);
  EXPECT_THROW((void)sample.rows({0}), InputError);
  EXPECT_THROW((void)sample.rows({0.1, kFinestBinningLevel + 1}), InputError);
  EXPECT_THROW((void)sample.rows({.length = 1e-6, .max_rows = 10'000}), InputError);
  EXPECT_THROW((void)sample.rows({.length = 0.1, .lattice_corner = std::vector{0.0}}), InputError);
  EXPECT_THROW((void)sample.split({1, 2}), InputError);
}

}  // namespace
}  // namespace svmrates::testing
