#include "svmrates/cli/study_command.hpp"

namespace svmrates::cli {
namespace {

Action declare_run(CLI::App& app) {
  auto arguments = std::make_shared<StudyArguments>();
  add_study_options(app, *arguments);
  app.add_option("--shard", arguments->shard, "Compute only part I of K, with I from 0; `report` merges the parts")
      ->type_name("I/K");
  app.add_flag("--dry-run", arguments->dry_run, "Print the fits planned and done, and estimated time and memory");
  return [arguments] { return run_config(*arguments); };
}

const Command kRunCommand{"run", "Run or resume a study, and print its rate table",
                          "svmrates run configs/quick.json --out out/quick", declare_run};

}  // namespace
}  // namespace svmrates::cli
