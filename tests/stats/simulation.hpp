#pragma once

#include <boost/random/normal_distribution.hpp>
#include <cmath>
#include <iostream>
#include <vector>

#include "svmrates/core/random.hpp"
#include "svmrates/stats/slope.hpp"

namespace svmrates::testing {

// Log-normal noise of mean 1. Its skewness is 1.75 at sigma = 0.5.
inline double skewed_noise(Rng& rng, double sigma) {
  return std::exp(sigma * boost::random::normal_distribution<double>()(rng) - sigma * sigma / 2);
}

// Replicates of error(n) at n = 2^8, ..., 2^16.
template <class Error>
std::vector<Replicates> simulate(std::size_t replicates, Error error) {
  std::vector<Replicates> sizes;
  for (int power = 8; power <= 16; ++power) {
    sizes.push_back({.n = std::ldexp(1.0, power)});
    for (std::size_t i = 0; i < replicates; ++i) sizes.back().values.push_back(error(sizes.back().n));
  }
  return sizes;
}

// The fraction of trials for which `succeeds` holds.
template <class Trial>
double frequency(int trials, Trial succeeds) {
  Rng rng = make_stream({.seed = 1});
  int count = 0;
  for (int trial = 0; trial < trials; ++trial) count += succeeds(rng) ? 1 : 0;
  const double fraction = 1.0 * count / trials;
  std::cout << "frequency " << fraction << '\n';
  return fraction;
}

inline bool covers(const Slope& slope, double beta) { return slope.low <= beta && beta <= slope.high; }

}  // namespace svmrates::testing
