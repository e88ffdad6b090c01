#pragma once

#include <cmath>
#include <vector>

#include "stats/simulation.hpp"
#include "svmrates/stats/allocation.hpp"

namespace svmrates::testing {

// The replicates of a study at n = 256, 512, ...: falling geometrically from `first` to `last`, and then, if a
// half-width is given, as the rounds ask.
struct Design {
  int sizes = 0;
  double first = 0;
  double last = 0;
  double half_width = 0;

  template <class Error>
  std::vector<Replicates> run(Error error, Statistic statistic = {}) const {
    constexpr std::size_t kMostReplicates = 200;
    std::vector<Replicates> series;
    std::vector<double> costs;
    Round round;
    for (int i = 0; i < sizes; ++i) {
      series.push_back({.n = std::ldexp(256.0, i)});
      costs.push_back(series.back().n);
      round.replicates.push_back(std::lround(first * std::pow(last / first, i / (sizes - 1.0))));
    }
    while (round.state == PrecisionState::more) {
      for (int i = 0; i < sizes; ++i) {
        while (series[i].values.size() < round.replicates[i]) series[i].values.push_back(error(series[i].n));
      }
      if (half_width == 0) break;
      round = next_round(series, costs, {half_width, kMostReplicates}, statistic);
    }
    return series;
  }
};

}  // namespace svmrates::testing
