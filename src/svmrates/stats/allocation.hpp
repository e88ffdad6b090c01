#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "svmrates/stats/summary.hpp"

namespace svmrates {

// Replicates at each size before the first call of next_round().
inline constexpr std::size_t kFirstRoundReplicates = 8;

struct PrecisionTarget {
  double half_width = 0.01;           // of beta's 95% interval
  std::size_t max_replicates = 2000;  // at any one size
};

enum class PrecisionState {
  more,       // run the round, then ask again
  met,        // the interval is as narrow as asked
  capped,     // the most replicates allowed do not reach the target
  curvature,  // noise is below the target, and the interval is wide because the points are not on a line
  no_slope,   // the error vanishes, or there is no slope for another reason
};

std::string to_string(PrecisionState state);

struct Round {
  PrecisionState state = PrecisionState::more;
  std::vector<std::size_t> replicates = {};  // the total wanted at each size, in the order given
  std::vector<std::size_t> foreseen = {};    // after the last round, by the present variances; empty if not known
};

// At each size. A quantile may need more than kFirstRoundReplicates.
std::size_t first_round_replicates(PrecisionTarget target, Statistic statistic);

// The replicates that narrow the slope's interval most for their cost. A pure function of its arguments, so `costs`
// (of one replicate at each size, in any unit) should come from a model and never from a clock.
Round next_round(std::span<const Replicates> sizes, std::span<const double> costs, PrecisionTarget target,
                 Statistic statistic = {});

// One round for several series measured on the same fits, such as two risks: the most that any wants at each size.
// The state is `more` if any series wants more, and else the first of capped, curvature, met, no_slope that occurs.
Round combine_rounds(std::span<const Round> rounds);

}  // namespace svmrates
