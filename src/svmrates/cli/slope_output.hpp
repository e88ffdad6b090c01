#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "svmrates/stats/slope.hpp"

namespace svmrates::cli {

struct SlopeQuestion {
  Statistic statistic = {};
  std::optional<double> beta = {};  // against which to give a verdict
  double tolerance = 0;
};

nlohmann::ordered_json slope_document(const RateFit& fit, const SlopeQuestion& question);
void print_slope(const RateFit& fit, const SlopeQuestion& question);

}  // namespace svmrates::cli
