#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "svmrates/cli/json_number.hpp"
#include "svmrates/study/plan/cell.hpp"

// What the commands that look at a config's distributions, and run no study, have in common.
namespace svmrates::cli {

// The config's cells, without those that repeat an earlier one's distribution or, with `by_loss`, its distribution
// and loss. The whole config is checked, but no theorem need apply and no learner's program is touched.
std::vector<Cell> load_subjects(const std::string& path, bool by_loss);

// "flat: alpha = 2, amplitude = 1, dimension = 1, kappa = 1".
std::string describe_distribution(const Cell& cell);
// That, and the loss.
std::string describe_subject(const Cell& cell);
// The same as the keys "distribution" and "loss".
nlohmann::ordered_json subject_record(const Cell& cell);

}  // namespace svmrates::cli
