#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;

TEST(SlopeCommand, GivesTheSlopeAndAVerdict) {
  const Scratch folder;
  const std::string table =
      folder.write("t.csv", "n,error\n100,0.399\n100,0.401\n400,0.199\n400,0.201\n1600,0.1\n1600,0.1\n");
  const auto result = nlohmann::json::parse(run_program({"slope", table, "--beta", "0.5", "--format", "json"}).out);
  EXPECT_NEAR(result["beta"], 0.5, 1e-12);
  EXPECT_LT(result["low"], 0.5);
  EXPECT_GT(result["high"], 0.5);
  EXPECT_EQ(result["verdict"], "tight");
  EXPECT_THAT(run_program({"slope", table, "--beta", "0.7", "--quantile", "0.5"}).out, HasSubstr(": slower"));
}

TEST(SlopeCommand, TellsVanishingFromATableWithNoSlope) {
  const Scratch folder;
  const Outcome vanishing = run_program({"slope", folder.write("a.csv", "n,error\n10,0.1\n20,0\n40,0\n")});
  EXPECT_EQ(vanishing.status, 0);
  EXPECT_THAT(vanishing.out, HasSubstr("vanishes from n = 20"));
  const Outcome few = run_program({"slope", folder.write("b.csv", "n,error\n10,0.1\n20,0.05\n")});
  EXPECT_EQ(few.status, 2);
  EXPECT_THAT(few.err, HasSubstr("at least 3 sizes, got 2"));
}

}  // namespace
}  // namespace svmrates::testing
