#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"
#include "svmrates/core/files.hpp"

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

// As above, with lambda = 1: w = 1/2, so f(4) = 2 and f(-6) = -3.
TEST(FitCommand, PredictsInTheTrainingFilesSpelling) {
  const Scratch folder;
  const auto result =
      fit_as_json({folder.write("d.csv", "x,y\n-1,No\n1,Yes\n"), "--lambda", "1", "--loss", "least-squares", "--kernel",
                   "linear", "--gap", "1e-12", "--predict", folder.write("new.csv", "x\n4\n\n-6\n")});
  const auto& rows = result["predictions"];
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0]["prediction"], "Yes");
  EXPECT_EQ(rows[1]["prediction"], "No");
  EXPECT_EQ(rows[1]["line"], 4);
  EXPECT_NEAR(rows[0]["decision"], 2, 1e-5);
  EXPECT_NEAR(rows[1]["decision"], -3, 1e-5);
}

TEST(FitCommand, ReplacesOnlyItsOwnPredictions) {
  const Scratch folder;
  const std::string data = folder.write("d.txt", "-1 1:-1\n+1 1:1\n");
  const std::string rows = folder.write("new.txt", "1:0.9\n");
  const auto predict = [&](const std::string& out) {
    return run_program({"fit", data, "--gamma", "1", "--cost", "1", "--predict", rows, "--out", out});
  };
  const std::string out = data + ".csv";
  EXPECT_EQ(predict(out).status, 0);
  EXPECT_EQ(predict(out).status, 0);
  EXPECT_THAT(read_file(out), ::testing::StartsWith("line,prediction,svmrates_decision\n1,+1,0."));
  EXPECT_EQ(run_program({"fit", data, "--gamma", "1", "--cost", "1", "--predict", rows}).out, read_file(out));
  for (const std::string& theirs : {folder.write("mine.csv", "line,prediction\n1,0\n"), data, rows}) {
    const std::string before = read_file(theirs);
    EXPECT_EQ(predict(theirs).status, 2);
    EXPECT_EQ(read_file(theirs), before);
  }
}

TEST(FitCommand, ReadsACompressedPipe) {
  const std::string heart = source_path("tests/data/heart_scale");
  const Outcome piped =
      run_command({"sh", "-c", R"(gzip <"$1" | "$0" fit - --gamma 0.1 --cost 1)", program_path(), heart});
  EXPECT_EQ(piped.status, 0) << piped.err;
  EXPECT_EQ(piped.out, run_program({"fit", heart, "--gamma", "0.1", "--cost", "1"}).out);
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
