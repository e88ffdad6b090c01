#include "svmrates/study/store/merge.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "svmrates/core/error.hpp"

namespace svmrates {
namespace {

const std::string& time_of(const PlanRecord& plan) { return plan.provenance.at("time"); }

bool share_a_cell(const PlanRecord& a, const PlanRecord& b) {
  std::set<std::string> keys;
  for (const PlannedCell& cell : a.cells) keys.insert(cell.keys.fits);
  return std::ranges::any_of(b.cells, [&](const PlannedCell& cell) { return keys.contains(cell.keys.fits); });
}

// Machines with different vector instructions can break a near tie differently.
void require_same_constants(const CalibrationRecord& found, const CalibrationRecord* known, const std::string& folder) {
  const auto close = [](double a, double b) { return std::abs(a / b - 1) < 1e-9; };
  if (known != nullptr && !(close(found.at.lambda, known->at.lambda) && close(found.at.gamma, known->at.gamma))) {
    throw InputError(
        "{}: folders must agree on a cell's calibration, got lambda = {}, gamma = {} here and {}, {} in another; "
        "run this one again on the others' kind of machine",
        folder, found.at.lambda, found.at.gamma, known->at.lambda, known->at.gamma);
  }
}

// Reads the folders through, and returns their plans from oldest to newest.
std::vector<PlanRecord> checked_plans(std::span<const std::filesystem::path> folders, const Records& target) {
  std::vector<PlanRecord> plans;
  std::optional<PlanRecord> reference;
  if (!target.plans().empty()) reference = target.plans().back();
  Records calibrations;
  for (const auto& folder : folders) {
    const std::size_t before = plans.size();
    read_store(folder, [&](StoredRecord record) {
      if (auto* plan = std::get_if<PlanRecord>(&record)) plans.push_back(std::move(*plan));
      if (const auto* found = std::get_if<CalibrationRecord>(&record)) {
        require_same_constants(*found, target.calibration(found->key), folder);
        require_same_constants(*found, calibrations.calibration(found->key), folder);
        calibrations.add(*found);
      }
    });
    if (plans.size() == before) continue;
    if (!reference) reference = plans.back();
    if (!share_a_cell(*reference, plans.back())) {
      throw InputError("{}: folders to merge must hold the same study, but this one has no cell in common with \"{}\"",
                       folder.string(), reference->name);
    }
  }
  std::ranges::stable_sort(plans, {}, time_of);
  return plans;
}

}  // namespace

StudyResult analyse_latest(std::shared_ptr<const Records> records, const std::filesystem::path& folder) {
  if (records->plans().empty()) throw InputError("{}: holds no study yet", store_path(folder).string());
  const PlanRecord& latest = records->plans().back();
  return analyse(latest, std::move(records));
}

StudyResult load_study(const std::filesystem::path& folder) { return analyse_latest(load_records(folder), folder); }

void merge_stores(std::span<const std::filesystem::path> folders, Store& target) {
  const std::shared_ptr<const Records> held = target.records();
  const auto add_if_new = [&](const StoredRecord& record) {
    if (!held->holds(record)) target.append(record);
  };
  const std::vector<PlanRecord> plans = checked_plans(folders, *held);
  const std::optional<PlanRecord> latest = held->plans().empty() ? std::nullopt : std::optional(held->plans().back());
  for (const PlanRecord& plan : plans) add_if_new(plan);
  // The last plan is the study. A folder that lags behind an extension must not take it back.
  if (latest && time_of(*latest) > time_of(held->plans().back()) && !same_study(*latest, held->plans().back())) {
    target.append(*latest);
  }
  for (const auto& folder : folders) read_store(folder, add_if_new);
}

}  // namespace svmrates
