#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

namespace svmrates::cli {

enum ExitStatus { kDone = 0, kFailed = 1, kBadInput = 2 };

// Runs a command once its arguments are parsed.
using Action = std::function<ExitStatus()>;

// A subcommand. Each file of this folder defines one as a constant, which enters it in the program.
struct Command {
  // `declare` adds the options. `example` is one command line for --help.
  Command(const char* name, const char* summary, const char* example, Action (*declare)(CLI::App&)) noexcept;
};

// Adds --format, which is "text" unless the user picks "json" or one of `others`.
void add_format_option(CLI::App& app, std::string& format, std::vector<std::string> others = {});

}  // namespace svmrates::cli
