#include <fmt/format.h>

#include <cstdio>
#include <map>

#include "svmrates/cli/command.hpp"
#include "svmrates/cli/streams.hpp"
#include "svmrates/core/error.hpp"

namespace svmrates::cli {
namespace {

struct Registration {
  const char* summary;
  const char* example;
  Action (*declare)(CLI::App&);
};

std::map<std::string, Registration>& registrations() {
  static std::map<std::string, Registration> by_name;
  return by_name;
}

ExitStatus dispatch(int argc, char** argv) {
  CLI::App app("Checks convergence rates of classifiers against theorems, by Monte Carlo.", "svmrates");
  app.set_version_flag("--version", "svmrates " SVMRATES_VERSION);
  app.require_subcommand(1);
  app.footer("Example:\n  svmrates run configs/quick.json");
  std::map<const CLI::App*, Action> actions;
  for (const auto& [name, registration] : registrations()) {
    CLI::App* command = app.add_subcommand(name, registration.summary);
    command->footer(fmt::format("Example:\n  {}", registration.example));
    actions[command] = registration.declare(*command);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadInput;
  }
  return actions.at(app.get_subcommands().front())();
}

}  // namespace

Command::Command(const char* name, const char* summary, const char* example, Action (*declare)(CLI::App&)) noexcept {
  registrations()[name] = {summary, example, declare};
}

void add_format_option(CLI::App& app, std::string& format, std::vector<std::string> others) {
  format = "text";
  others.insert(others.begin(), {"text", "json"});
  app.add_option("--format", format, "How to print the result")
      ->transform(CLI::IsMember(others, CLI::ignore_case))
      ->capture_default_str();
}

}  // namespace svmrates::cli

int main(int argc, char** argv) {
  using namespace svmrates;
  try {
    cli::occupy_closed_streams();
    const cli::ExitStatus status = cli::dispatch(argc, argv);
    cli::require_result_written();
    return status;
  } catch (const std::exception& error) {
    cli::tell("svmrates: {}\n", error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? cli::kBadInput : cli::kFailed;
  }
}
