#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"

namespace svmrates::testing {
namespace {

using ::testing::HasSubstr;

nlohmann::json fit_as_json(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"fit", "--format", "json"});
  const Outcome outcome = run_program(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

// LIBSVM 3.24's `svm-train -g 0.1 -c 1 -e 1e-8` prints obj = -98.177311, and svm-predict finds 235 of 270 right.
// Its objective is ours times -n C.
TEST(FitCommand, MatchesLibsvmOnHeartScale) {
  const std::string heart = source_path("tests/data/heart_scale");
  const auto result = fit_as_json({heart, "--gamma", "0.1", "--cost", "1", "--offset", "--test", heart});
  EXPECT_NEAR(result["objective"].get<double>() * -270 / -98.177311, 1, 1e-5);
  EXPECT_DOUBLE_EQ(result["test_accuracy"], 235.0 / 270);
  EXPECT_LE(result["gap"], 1e-6);
  EXPECT_EQ(result["status"], "converged");
}

// Points -1 and 1 with their signs as labels: f(x) = w x, and (1 - w)^2 + lambda w^2 is least at lambda / (1 + lambda).
TEST(FitCommand, TakesOtherLossesAndKernels) {
  const Scratch folder;
  const std::string data = folder.write("d.csv", "x,y\n-1,no\n1,yes\n");
  EXPECT_NEAR(fit_as_json({data, "--lambda", "0.25", "--loss", "least-squares", "--kernel", "linear"})["objective"],
              0.2, 1e-6);
  EXPECT_THAT(run_program({"fit", data, "--lambda", "1", "--gamma", "1", "--kernel", "tanh"}).err,
              HasSubstr("not positive definite"));
}

TEST(FitCommand, RefusesBadOptions) {
  const std::string heart = source_path("tests/data/heart_scale");
  for (const auto& [options, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"--gamma", "1"}, "--lambda or --cost"},
           {{"--cost", "1"}, "--gamma is required"},
           {{"--gamma", "0,5", "--cost", "1"}, "--gamma must be a number"},
           {{"--gamma", "1", "--cost", "1", "--lambda", "1"}, "excludes"},
           {{"--gamma", "1", "--cost", "1", "--degree", "2"}, "--degree"}}) {
    std::vector<std::string> arguments{"fit", heart};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const Outcome outcome = run_program(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace svmrates::testing
