#include "svmrates/study/measure/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/learners/learning_method.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kScanReplicates = 4;
constexpr double kLeastCalibrationGain = 1e-3;

SearchScope scope_at(const Cell& cell, std::size_t n) {
  return {n, cell.distribution->intrinsic_dimension(), cell.distribution->feature_length()};
}

// At the pilot size, those values whose constants are given.
Hyperparameters given_at_pilot(const Schedule& schedule) {
  return schedule.moved(schedule.given_constants(), static_cast<double>(schedule.pilot_size));
}

Hyperparameters overlaid(Hyperparameters base, const Hyperparameters& changes) {
  for (const auto& [name, value] : changes.by_name()) base.set(name, value);
  return base;
}

}  // namespace

CalibrationStep next_calibration_step(const Cell& cell, const Records& records) {
  const std::string& key = cell.keys.calibration;
  const Schedule& schedule = *cell.schedule;
  PatternSearch search(
      holding(cell.learner->search_axes(scope_at(cell, schedule.pilot_size)), given_at_pilot(schedule)),
      kLeastCalibrationGain);
  for (auto candidates = search.wanted(); !candidates.empty(); candidates = search.wanted()) {
    const std::size_t all = schedule.pilot_replicates;
    const std::size_t replicates = search.scanning() ? std::min(kScanReplicates, all) : all;
    CalibrationStep step;
    std::vector<double> risks;
    for (const Hyperparameters& at : candidates) {
      if (const ProbeRecord* probe = records.probe(key, at, replicates)) {
        risks.push_back(probe->risk);
      } else {
        step.wanted.push_back({.key = key, .at = at, .replicates = replicates});
      }
    }
    if (!step.wanted.empty()) return step;
    search.tell(risks);
  }
  return {.result = CalibrationRecord{key, search.best(), search.best_score(), search.interior()}};
}

std::optional<Hyperparameters> schedule_constants(const Cell& cell, const Records& records) {
  if (!cell.schedule || !cell.runs()) return std::nullopt;
  const Schedule& schedule = *cell.schedule;
  Hyperparameters found;
  if (schedule.calibrated()) {
    const CalibrationRecord* calibration = records.calibration(cell.keys.calibration);
    if (calibration == nullptr) return std::nullopt;
    found = schedule.moved(calibration->at, 1 / static_cast<double>(schedule.pilot_size));
  }
  Hyperparameters constants = overlaid(found, schedule.given_constants());
  for (const auto& [name, value] : constants.by_name()) constants.set(name, value * schedule.constants_factor);
  return constants;
}

Hyperparameters typical_hyperparameters(const Cell& cell, const Records& records, std::size_t n) {
  if (!cell.schedule) return overlaid(cell.learner->typical(scope_at(cell, n)), cell.fixed);
  const Schedule& schedule = *cell.schedule;
  const auto size = static_cast<double>(n);
  if (const auto constants = schedule_constants(cell, records))
    return schedule.rounded(schedule.moved(*constants, size));
  const Hyperparameters at_pilot =
      overlaid(cell.learner->typical(scope_at(cell, schedule.pilot_size)), given_at_pilot(schedule));
  return schedule.rounded(schedule.moved(at_pilot, size / static_cast<double>(schedule.pilot_size)));
}

}  // namespace svmrates
