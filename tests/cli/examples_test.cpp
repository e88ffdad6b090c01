#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"
#include "svmrates/core/files.hpp"

namespace svmrates::testing {
namespace {

// Each example's own config, cut down to a few fits.
TEST(ExampleLearners, SlowRunFromTheirConfigs) {
  for (const std::string name : {"svc", "knn", "histogram"}) {
    const Scratch folder;
    auto config = nlohmann::json::parse(read_file(source_path("examples/learners/" + name + ".json")));
    config["learner"]["directory"] = source_path("examples/learners");
    config["sizes"] = {32, 64, 128};
    config["replicates"] = 2;
    const Outcome outcome = run_program({"run", folder.write("study.json", config.dump()), "--out", folder.path("out"),
                                         "--threads", "1", "--allow-commands"});
    EXPECT_EQ(outcome.status, 0) << name << ": " << outcome.out << outcome.err;
  }
}

}  // namespace
}  // namespace svmrates::testing
