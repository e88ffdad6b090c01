#include "svmrates/cli/study_command.hpp"
#include "svmrates/study/store/merge.hpp"

namespace svmrates::cli {
namespace {

struct ReportArguments : OutputArguments {
  std::vector<std::string> folders;
};

// A single folder is only read, so that a running study can be looked at.
StudyResult gather(const ReportArguments& arguments) {
  std::vector<std::filesystem::path> others;
  for (const auto& folder : arguments.folders) {
    std::error_code absent;
    if (!std::filesystem::equivalent(folder, arguments.out, absent)) others.emplace_back(folder);
  }
  if (others.empty()) return load_study(arguments.out);
  Store store(arguments.out);
  merge_stores(others, store);
  store.close();
  return analyse_latest(store.records(), arguments.out);
}

ExitStatus run_report(ReportArguments arguments) {
  if (arguments.out.empty()) arguments.out = arguments.folders.front();
  require_free_folder(arguments);
  const StudyResult result = gather(arguments);
  publish(result, arguments);
  return present(result, arguments) ? kDone : kFailed;
}

Action declare_report(CLI::App& app) {
  auto arguments = std::make_shared<ReportArguments>();
  app.add_option("DIR", arguments->folders, "Output folders of one study")->required()->check(CLI::ExistingDirectory);
  add_output_options(app, *arguments, "the first DIR");
  return [arguments] { return run_report(*arguments); };
}

const Command kReportCommand{"report", "Merge stored fits, and rebuild tables and figures with no refit",
                             "svmrates report out/quick-shard-* --out out/quick", declare_report};

}  // namespace
}  // namespace svmrates::cli
