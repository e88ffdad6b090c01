#include "svmrates/study/store/provenance.hpp"

#include <fmt/chrono.h>

#include <fstream>

#include "svmrates/svm/fit.hpp"

namespace svmrates {

// Written by the build.
extern const char* const kBuildVersion;
extern const char* const kBuildCommit;
extern const char* const kBuildCompiler;

namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

}  // namespace

Provenance current_provenance(const std::string& command) {
  const auto now = std::chrono::system_clock::now();
  const auto milliseconds = std::chrono::floor<std::chrono::milliseconds>(now.time_since_epoch()).count() % 1000;
  return {
      {"version", kBuildVersion},
      {"commit", kBuildCommit},
      {"compiler", kBuildCompiler},
      {"cpu", cpu_name()},
      {"simd", simd_target()},
      {"time", fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(now)), milliseconds)},
      {"command", command}};
}

Provenance program_of(Provenance provenance) {
  provenance.erase("time");
  provenance.erase("command");
  return provenance;
}

}  // namespace svmrates
