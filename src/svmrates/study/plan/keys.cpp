#include "svmrates/study/plan/keys.hpp"

#include <fmt/format.h>

#include "svmrates/core/digest.hpp"
#include "svmrates/risk/excess_risk.hpp"
#include "svmrates/study/measure/calibration.hpp"

namespace svmrates {
namespace {

std::string derived_key(const Cell& cell, const std::string& settings) {
  return digest(fmt::format("{}|{} {} {} {}|{}", cell.keys.lineage, kDistributionVersion, kRiskVersion,
                            cell.is_svm() ? kSolverVersion : 0, kStudyVersion, settings));
}

}  // namespace

void assign_keys(Cell& cell, const std::string& learner_settings) {
  const auto* own = std::get_if<OwnLearner>(&cell.method);
  const Loss& loss = *cell.model.loss;
  const std::string learner =
      own != nullptr ? fmt::format("own {} {} {}", loss.name(), loss.power().value_or(0), (*own)->identity())
                     : learner_settings;
  cell.keys.lineage = digest(fmt::format("{}|{}|{}", cell.seed, cell.distribution_identity, learner));
  if (const PowerSchedule* power = cell.power_schedule()) {
    set_pilot_size(cell, power->pilot_size > 0 ? power->pilot_size : cell.spec.sizes.front());
  } else if (const auto* tuning = std::get_if<Tuning>(&cell.method)) {
    cell.keys.fits = derived_key(cell, fmt::format("tuned {} {} {} {}", static_cast<int>(tuning->method),
                                                   tuning->holdout, tuning->folds, tuning->zero_one_criterion));
  } else {
    cell.keys.fits = derived_key(cell, "own");
  }
}

// Calibration sees only the pilot size, so schedules that differ in their exponents alone share it.
void set_pilot_size(Cell& cell, std::size_t pilot_size) {
  auto& power = std::get<PowerSchedule>(cell.method);
  power.pilot_size = pilot_size;
  if (power.calibrated()) {
    const SearchSpace space = calibration_space(cell);
    cell.keys.calibration =
        derived_key(cell, fmt::format("calibration {} {} {} {}", pilot_size, power.pilot_replicates,
                                      space.fixed_lambda.value_or(0), space.fixed_gamma.value_or(0)));
  }
  cell.keys.fits = derived_key(
      cell, fmt::format("power {} {} {} {} {} {}", cell.keys.calibration, power.exponents.lambda_exponent + 0.0,
                        power.exponents.gamma_exponent + 0.0, power.lambda_constant.value_or(0),
                        power.gamma_constant.value_or(0), power.constants_factor));
}

}  // namespace svmrates
