#include "svmrates/study/measure/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/risk/excess_risk.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kScanReplicates = 4;
constexpr int kProbeLevel = 0;
// Candidates share samples and quadrature shifts, and the integration errors of the replicates average out.
constexpr double kProbeTolerance = 0.05;
constexpr double kLeastCalibrationGain = 1e-3;

double feature_gamma(const Cell& cell) { return std::pow(cell.distribution->feature_length(), -2); }

}  // namespace

Hyperparameters scheduled(Hyperparameters constants, ScheduleExponents exponents, double n) {
  return {constants.lambda * std::pow(n, -exponents.lambda_exponent),
          constants.gamma * std::pow(n, exponents.gamma_exponent)};
}

SearchSpace calibration_space(const Cell& cell) {
  const PowerSchedule& power = *cell.power_schedule();
  const Hyperparameters given = scheduled({power.lambda_constant.value_or(1), power.gamma_constant.value_or(1)},
                                          power.exponents, static_cast<double>(power.pilot_size));
  SearchSpace space{.n = power.pilot_size,
                    .dimension = cell.distribution->intrinsic_dimension(),
                    .gamma_from = feature_gamma(cell) / 4,
                    .gamma_to = feature_gamma(cell) * 64};
  if (power.lambda_constant) space.fixed_lambda = given.lambda;
  if (power.gamma_constant) space.fixed_gamma = given.gamma;
  return space;
}

CalibrationStep next_calibration_step(const Cell& cell, const Records& records) {
  const std::string& key = cell.keys.calibration;
  const std::size_t all = cell.power_schedule()->pilot_replicates;
  LatticeSearch search(calibration_space(cell), kLeastCalibrationGain);
  for (auto candidates = search.wanted(); !candidates.empty(); candidates = search.wanted()) {
    const std::size_t replicates = search.scanning() ? std::min(kScanReplicates, all) : all;
    CalibrationStep step;
    std::vector<double> risks;
    for (const Hyperparameters at : candidates) {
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

double probe_risk(const Cell& cell, std::size_t pilot_size, Hyperparameters at, std::size_t replicates) {
  const FitOptions options = cell.solver.at_level(kProbeLevel, cell.distribution->dimension());
  double total = 0;
  for (std::size_t replicate = 0; replicate < replicates; ++replicate) {
    const Trained trained = train_svm(cell.draw(pilot_size, replicate, "calibration"), cell.model, at, options);
    if (!Trained::is_success(trained.status)) return kNaN;
    const RiskOptions rough{.tolerance = kProbeTolerance, .zero_one = false, .seed = replicate};
    total += excess_risk(*cell.distribution, *trained.function, *cell.model.loss, rough).surrogate.value;
  }
  return total / static_cast<double>(replicates);
}

std::optional<Hyperparameters> schedule_constants(const Cell& cell, const Records& records) {
  const PowerSchedule* power = cell.power_schedule();
  if (power == nullptr || !cell.runs()) return std::nullopt;
  Hyperparameters found;
  if (power->calibrated()) {
    const CalibrationRecord* calibration = records.calibration(cell.keys.calibration);
    if (calibration == nullptr) return std::nullopt;
    found = scheduled(calibration->at, power->exponents, 1 / static_cast<double>(power->pilot_size));
  }
  return Hyperparameters{power->lambda_constant.value_or(found.lambda) * power->constants_factor,
                         power->gamma_constant.value_or(found.gamma) * power->constants_factor};
}

Hyperparameters typical_hyperparameters(const Cell& cell, const Records& records, std::size_t n) {
  const auto size = static_cast<double>(n);
  const PowerSchedule* power = cell.power_schedule();
  if (power == nullptr) return {0.5 / size, 4 * feature_gamma(cell)};
  if (const auto constants = schedule_constants(cell, records)) return scheduled(*constants, power->exponents, size);
  const SearchSpace space = calibration_space(cell);
  const auto pilot = static_cast<double>(space.n);
  return scheduled({space.fixed_lambda.value_or(0.5 / pilot), space.fixed_gamma.value_or(4 * feature_gamma(cell))},
                   power->exponents, size / pilot);
}

}  // namespace svmrates
