#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;

TEST(SampleCommand, WritesRowsThatDependOnTheSeedAlone) {
  const Scratch folder;
  const std::string config =
      folder.write("c.json", R"({"seed": 5, "distribution": {"family": "flat", "dimension": 2}})");
  const Outcome first = run_program({"sample", config, "--n", "1e2"});
  EXPECT_EQ(first.status, 0);
  EXPECT_THAT(first.out, ::testing::StartsWith("x1,x2,y,eta\n"));
  EXPECT_EQ(std::ranges::count(first.out, '\n'), 101);
  EXPECT_EQ(first.out, run_program({"sample", config, "--n", "100", "--seed", "5"}).out);
  EXPECT_NE(first.out, run_program({"sample", config, "--n", "100", "--seed", "6"}).out);
  EXPECT_NE(first.out, run_program({"sample", config, "--n", "100", "--replicate", "1"}).out);
}

// No theorem fits a formula with no stated exponents, which must not keep it from being sampled.
TEST(SampleCommand, PicksOneOfSeveralDistributions) {
  const Scratch folder;
  const std::string config =
      folder.write("c.json", R"({"distribution": {"family": "formula", "eta": ["x", "1 - x"]}})");
  EXPECT_THAT(run_program({"sample", config, "--n", "1"}).err, HasSubstr("The config has 2 distributions"));
  const auto second =
      nlohmann::json::parse(run_program({"sample", config, "--n", "3", "--distribution", "2", "--format", "json"}).out);
  EXPECT_NEAR(second["eta"][2], 1 - second["x"][2][0].get<double>(), 1e-15);
  EXPECT_THAT(run_program({"sample", config, "--n", "3", "--distribution", "3"}).err, HasSubstr("from 1 to 2, got 3"));
}

TEST(SampleCommand, RefusesBadInput) {
  const Scratch folder;
  const std::string config = folder.write("c.json", R"({"distribution": {"family": "flat", "alhpa": 2}})");
  const Outcome typo = run_program({"sample", config, "--n", "10"});
  EXPECT_EQ(typo.status, 2);
  EXPECT_THAT(typo.err, HasSubstr("did you mean \"alpha\""));
  for (const char* n : {"0", "2.5", "1e12", "many"}) {
    EXPECT_EQ(run_program({"sample", source_path("configs/quick.json"), "--n", n}).status, 2) << n;
  }
}

}  // namespace
}  // namespace svmrates::testing
