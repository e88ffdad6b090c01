#pragma once

#include <array>

#include "svmrates/compat/study.hpp"
#include "svmrates/report/figures/figure.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {

// Superseded by kFollowedRisks.
inline constexpr std::array kMainRisks{"zero-one", "surrogate"};

// The frame of the left (0) or right (1) panel of a figure that is kTwoPanelWidth wide.
inline Frame side_frame(std::size_t side, int height) { return {side == 0 ? 80 : 440, 26, 290, height}; }

inline std::string constants_origin(const PowerSchedule& power) {
  return constants_origin(Schedule{{{{"lambda"}, 0, power.lambda_constant}, {{"gamma"}, 0, power.gamma_constant}},
                                   power.constants_factor,
                                   power.pilot_size,
                                   power.pilot_replicates});
}

}  // namespace svmrates
