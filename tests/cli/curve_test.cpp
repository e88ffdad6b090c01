#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"

namespace svmrates::testing {
namespace {

TEST(CurveCommand, SlowSaysThatASmallFileCannotTellBetaFromTheFloor) {
  const Outcome outcome = run_program(
      {"curve", source_path("tests/data/heart_scale"), "--replicates", "4", "--max-size", "100", "--format", "json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto curve = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(curve["identified"], false);
  EXPECT_THAT(curve["conclusion"].get<std::string>(), ::testing::HasSubstr("cannot tell beta from the floor"));
  // Guessing the larger class is wrong for 120 rows of 270.
  EXPECT_LT(curve["points"].back()["error"], 0.3);
}

}  // namespace
}  // namespace svmrates::testing
