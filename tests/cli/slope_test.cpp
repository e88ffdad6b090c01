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

TEST(SlopeCommand, GivesASlopeForEachGroup) {
  const Scratch folder;
  const std::string table =
      folder.write("t.csv", "model,n,error\na,1,1\na,4,0.5\na,16,0.25\nb,1,1\nb,4,0.25\nb,16,0.0625\nc,1,1\n");
  EXPECT_THAT(run_program({"slope", table}).err, HasSubstr("--group"));
  const Outcome grouped = run_program({"slope", table, "--group", "model", "--format", "json"});
  EXPECT_EQ(grouped.status, 1);
  const auto groups = nlohmann::json::parse(grouped.out)["groups"];
  EXPECT_NEAR(groups[0]["beta"], 0.5, 1e-12);
  EXPECT_NEAR(groups[1]["beta"], 1, 1e-12);
  EXPECT_EQ(groups[2]["group"], "c");
  EXPECT_TRUE(groups[2]["beta"].is_null());
}

TEST(SlopeCommand, WarnsOfAccuraciesAndReadsThemOnRequest) {
  const Scratch folder;
  const std::string table = folder.write("t.csv", "100,0.8\n400,0.9\n1600,0.95\n");
  EXPECT_THAT(run_program({"slope", table}).err, HasSubstr("add --accuracy"));
  const Outcome turned = run_program({"slope", table, "--accuracy", "--format", "json"});
  EXPECT_EQ(turned.err, "");
  EXPECT_NEAR(nlohmann::json::parse(turned.out)["beta"], 0.5, 1e-12);
}

// The threshold lies between the interval's upper end and that end as it is printed with no verdict.
TEST(SlopeCommand, PrintsAnIntervalThatAgreesWithItsVerdict) {
  const Scratch folder;
  const std::string table = folder.write("t.csv", "n,error\n100,0.4\n400,0.21\n1600,0.097\n6400,0.052\n");
  const auto printed_high = [](const Outcome& outcome) {
    return std::stod(outcome.out.substr(outcome.out.find(", ", outcome.out.find('[')) + 2));
  };
  const double exact = nlohmann::json::parse(run_program({"slope", table, "--format", "json"}).out)["high"];
  const double rounded = printed_high(run_program({"slope", table}));
  const double threshold = (exact + rounded) / 2;
  ASSERT_NE(rounded < threshold, exact < threshold);
  const Outcome judged = run_program({"slope", table, "--beta", std::to_string(threshold), "--tolerance", "0"});
  EXPECT_EQ(printed_high(judged) < threshold, exact < threshold);
}

TEST(SlopeCommand, OneZeroAfterARiseIsInconclusive) {
  const Scratch folder;
  const Outcome outcome =
      run_program({"slope", folder.write("t.csv", "100,0.01\n200,0.02\n400,0.04\n800,0\n"), "--beta", "0.5"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr(": inconclusive\nWhy: "));
}

TEST(SlopeCommand, TellsVanishingFromATableWithNoSlope) {
  const Scratch folder;
  std::string zeros = "n,error\n10,0.1\n";
  for (int replicate = 0; replicate < 200; ++replicate) zeros += "20,0\n40,0\n";
  const Outcome vanishing = run_program({"slope", folder.write("a.csv", zeros)});
  EXPECT_EQ(vanishing.status, 0);
  EXPECT_THAT(vanishing.out, HasSubstr("vanishes from n = 20"));
  const Outcome few = run_program({"slope", folder.write("b.csv", "n,error\n10,0.1\n20,0.05\n")});
  EXPECT_EQ(few.status, 2);
  EXPECT_EQ(run_program({"slope", folder.write("c.csv", "10,0.1\n20,0\n40,0.05\n")}).status, 2);
  EXPECT_THAT(few.err, HasSubstr("at least 3 sizes, got 2"));
}

}  // namespace
}  // namespace svmrates::testing
