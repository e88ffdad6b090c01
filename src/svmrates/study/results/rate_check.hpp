#pragma once

#include <filesystem>

#include "svmrates/study/results/gate.hpp"

namespace svmrates {

struct CheckOutcome {
  bool passed = false;
  std::vector<std::string> findings = {};
  std::string summary = {};  // "check passed: 4 rates checked, 2 skipped"
};

// The whole of a rate check: against the config's `expect`, and against a stored study if one is named.
class RateCheck {
 public:
  static constexpr double kDefaultMargin = 0.01;
  static constexpr const char* kNothingToCheck =
      "expect must cover at least one rate, but no theorem here bounds one; set compare or expect.beta, or pass "
      "--baseline";

  // An empty `baseline` is none.
  explicit RateCheck(std::filesystem::path baseline = {}, double margin = kDefaultMargin);

  // Reads the baseline before any work. Throws InputError if it does not suit the plan, or would be overwritten.
  void prepare(const Plan& plan, const std::filesystem::path& out);

  [[nodiscard]] CheckOutcome judge(const StudyResult& result) const;

 private:
  std::filesystem::path baseline_folder_;
  double margin_;
  std::optional<StudyResult> baseline_;
};

}  // namespace svmrates
