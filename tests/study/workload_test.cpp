#include "svmrates/study/run/workload.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "svmrates/config/config.hpp"

namespace svmrates {
namespace {

double cost_ratio(const std::string& distribution, int log_from, int log_to) {
  const Plan plan = make_plan(parse_config(
      R"({"sampling": "counts", "sizes": [8192, 16384, 32768], "distribution": )" + distribution + "}", "study.json"));
  const Timings timings(plan, {});
  const auto cost = [&](int power) { return timings.cost(0, static_cast<std::size_t>(std::exp2(power))); };
  return cost(log_to) / cost(log_from);
}

// On flat the rows follow the kernel's width, n^(-1/4). On multiscale in d = 3 most points are rows of their own.
TEST(Timings, TheCostOfCountsFollowsTheirRows) {
  EXPECT_NEAR(cost_ratio(R"({"family": "flat", "alpha": 2})", 32, 48), 16, 4);
  EXPECT_GT(cost_ratio(R"({"family": "multiscale", "dimension": 3, "alpha": 2})", 13, 19), 32);
}

}  // namespace
}  // namespace svmrates
