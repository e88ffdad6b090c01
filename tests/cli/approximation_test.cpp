#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;

TEST(ApproximationCommand, SlowSetsTheSweepBesideTheorems8And6) {
  const Scratch folder;
  const std::string config =
      folder.write("c.json", R"({"distribution": {"family": "flat", "alpha": 1, "kappa": "inf", "amplitude": 0.6}})");
  const Outcome outcome = run_program({"approximation", "--lambda", "1e-3,1e-4,1e-5", config, "--format", "json"});
  EXPECT_EQ(outcome.status, 0);
  const auto cell = nlohmann::json::parse(outcome.out)["cells"][0];
  EXPECT_EQ(cell["theorems"][0]["theorem"], "jankova-8");
  EXPECT_NEAR(cell["error_exponent"]["value"], 0.5, 0.05);
  EXPECT_LT(cell["points"][0]["A"], cell["points"][0]["exact_bound"]);
  EXPECT_EQ(cell["oracle_bound"].size(), 4U);
}

TEST(ApproximationCommand, SaysWhatAGivenGridCannotShow) {
  const Scratch folder;
  const std::string config =
      folder.write("c.json", R"({"distribution": {"family": "cusp"}, "learner": {"loss": "logistic"}})");
  const std::string text = run_program({"approximation", config, "--lambda", "0.01", "--gamma", "1"}).out;
  EXPECT_THAT(text, HasSubstr("(not enclosed)"));
  EXPECT_THAT(text, HasSubstr("No theorem applies"));
  const Outcome negative = run_program({"approximation", config, "--lambda", "0.01,-1"});
  EXPECT_EQ(negative.status, 2);
  EXPECT_THAT(negative.err, HasSubstr("--lambda must be finite and > 0, got -1"));
}

}  // namespace
}  // namespace svmrates::testing
