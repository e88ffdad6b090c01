#pragma once

#include "svmrates/compat/study.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {

inline std::string constants_origin(const PowerSchedule& power) {
  return constants_origin(Schedule{{{{"lambda"}, 0, power.lambda_constant}, {{"gamma"}, 0, power.gamma_constant}},
                                   power.constants_factor,
                                   power.pilot_size,
                                   power.pilot_replicates});
}

}  // namespace svmrates
