#include "svmrates/cli/streams.hpp"
#include "svmrates/cli/study_command.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/study/results/gate.hpp"
#include "svmrates/study/store/merge.hpp"

namespace svmrates::cli {
namespace {

struct CheckArguments : StudyArguments {
  std::string baseline;
  double margin = 0.01;
};

ExitStatus run_check(CheckArguments arguments) {
  arguments.refit_if_stale = true;
  Range::non_negative().require("--margin", arguments.margin);
  std::optional<StudyResult> baseline;
  const auto vet = [&](const Plan& plan) {
    if (!arguments.baseline.empty()) {
      std::error_code absent;
      if (std::filesystem::equivalent(arguments.baseline, output_folder(arguments), absent)) {
        throw InputError("--out must differ from --baseline, which it would overwrite, got {} for both",
                         arguments.baseline);
      }
      baseline = load_study(arguments.baseline);
      require_baseline_for(plan, *baseline);
    } else if (!has_gated_row(plan)) {
      throw InputError(
          "{}: expect must cover at least one rate, but no theorem here bounds one; set compare or expect.beta, or "
          "pass --baseline",
          arguments.config);
    }
  };
  const auto judge = [&](const StudyResult& result) {
    std::vector<std::string> findings = unmet_expectations(result);
    if (baseline)
      std::ranges::move(worse_than_baseline(result, *baseline, arguments.margin), std::back_inserter(findings));
    for (const auto& finding : findings) tell("FAILED {}\n", finding);
    const GateCoverage coverage = gate_coverage(result, baseline ? &*baseline : nullptr);
    tell("check {}: {} rate{} checked, {} skipped{}\n", findings.empty() && result.failed() == 0 ? "passed" : "failed",
         coverage.checked, coverage.checked == 1 ? "" : "s", coverage.skipped,
         baseline ? fmt::format(", {} compared with the baseline", coverage.compared) : "");
    return findings.empty();
  };
  return run_config(arguments, {vet, judge});
}

Action declare_check(CLI::App& app) {
  auto arguments = std::make_shared<CheckArguments>();
  add_study_options(app, *arguments);
  auto* baseline =
      app.add_option("--baseline", arguments->baseline, "Also fail if a slope is worse than this stored study's")
          ->type_name("DIR");
  app.add_option("--margin", arguments->margin, "How far below the baseline's a slope may be")
      ->needs(baseline)
      ->capture_default_str();
  return [arguments] { return run_check(*arguments); };
}

const Command kCheckCommand{"check", "Run a study, and exit 1 unless every rate meets the config's `expect`",
                            "svmrates check configs/ci.json", declare_check};

}  // namespace
}  // namespace svmrates::cli
