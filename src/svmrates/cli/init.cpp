#include "svmrates/cli/command.hpp"
#include "svmrates/cli/streams.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/core/files.hpp"
#include "svmrates/core/paths.hpp"

namespace svmrates::cli {
namespace {

constexpr const char* kSchemaName = "svmrates.schema.json";
constexpr const char* kSchema =
#include "schema.inc"
    ;

constexpr const char* kStarterConfig = R"({
  "$schema": "svmrates.schema.json",
  "description": "A list in place of a value multiplies the study into cells. Only distribution is required.",
  "seed": 1,
  "distribution": {"family": "multiscale", "dimension": 1, "alpha": [1, 2], "kappa": 1},
  "learner": {"loss": "hinge", "kernel": "gaussian"},
  "schedule": {"theorem": "jankova-9"},
  "sizes": {"from": 256, "to": 65536, "factor": 2},
  "replicates": {"first": 128, "last": 8},
  "expect": {"verdict": "at-least", "tolerance": 0.05}
}
)";

ExitStatus run_init(const std::filesystem::path& config) {
  if (is_taken(config) || config.filename() == kSchemaName) {
    throw InputError("{}: exists already, or is the schema's name; choose another", config.string());
  }
  replace_file(config, kStarterConfig);
  const std::filesystem::path schema = config.parent_path() / kSchemaName;
  if (!is_taken(schema)) replace_file(schema, kSchema);
  if (std::filesystem::is_regular_file(schema) && read_file(schema) == kSchema) {
    tell("Wrote {}, and {} beside it for your editor.", config.string(), kSchemaName);
  } else {
    tell("Wrote {}. The {} beside it is not this version's, and was left as it is.", config.string(), kSchemaName);
  }
  tell(" Next:\n  svmrates run {}\n", config.string());
  return kDone;
}

Action declare_init(CLI::App& app) {
  auto config = std::make_shared<std::string>("study.json");
  app.add_option("CONFIG", *config, "The file to create")->capture_default_str();
  return [config] { return run_init(*config); };
}

const Command kInitCommand{"init", "Write a starter config, and the JSON Schema for editors",
                           "svmrates init study.json", declare_init};

}  // namespace
}  // namespace svmrates::cli
