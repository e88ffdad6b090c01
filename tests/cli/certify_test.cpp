#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;

// Uniform x with a linear eta has alpha = 2 and kappa = 1, where Theorem 9 gives 1/2.
TEST(CertifyCommand, SlowSaysWhichTheoremsApplyToAFormula) {
  const Scratch folder;
  const std::string config = folder.write("c.json", R"({"distribution": {"family": "formula", "eta": "x"}})");
  const Outcome outcome = run_program({"certify", config, "--format", "json"});
  EXPECT_EQ(outcome.status, 0);
  const auto cell = nlohmann::json::parse(outcome.out)["cells"][0];
  EXPECT_NEAR(cell["alpha"]["measured"], 2, 0.02);
  EXPECT_NEAR(cell["kappa"]["measured"], 1, 0.01);
  EXPECT_NEAR(cell["theorems"]["jankova-9"]["beta"], 0.5, 0.005);
  EXPECT_THAT(cell["theorems"]["jankova-7"]["not_applicable"].get<std::string>(), HasSubstr("kappa"));
}

TEST(CertifyCommand, SlowFailsOnAnExponentThatIsStatedTooLarge) {
  const Scratch folder;
  const std::string config =
      folder.write("c.json", R"({"distribution": {"family": "formula", "eta": "x", "alpha": 1, "kappa": 2}})");
  const Outcome outcome = run_program({"certify", config});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("alpha [^\n]* holds\n +kappa [^\n]* fails\n"));
  EXPECT_THAT(outcome.out, HasSubstr("alpha = 1, kappa = 1,"));
}

TEST(CertifyCommand, SlowMeasuresTheConstantsOfAScaledFamily) {
  const Scratch folder;
  const std::string config = folder.write("c.json", R"({"distribution": {"family": "holder"}})");
  const Outcome outcome = run_program({"certify", config, "--format", "json"});
  EXPECT_EQ(outcome.status, 0);
  const auto cell = nlohmann::json::parse(outcome.out)["cells"][0];
  EXPECT_TRUE(cell["kappa"]["measured"].is_null());
  EXPECT_EQ(cell["constants"]["holder"]["values"].size(), cell["scales"].size());
  EXPECT_NEAR(cell["theorems"]["audibert-tsybakov"]["beta"], 2.0 / 3, 1e-12);
  EXPECT_THAT(run_program({"certify", config}).out, ::testing::ContainsRegex("tsybakov [^\n]* bounded\n"));
}

TEST(CertifyCommand, RefusesAnEtaOutsideTheUnitInterval) {
  const Scratch folder;
  const Outcome outcome =
      run_program({"certify", folder.write("c.json", R"({"distribution": {"family": "formula", "eta": "x - 1"}})")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("c.json: distribution.eta must be in [0, 1], got -1 at x = 0"));
}

}  // namespace
}  // namespace svmrates::testing
