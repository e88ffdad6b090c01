#include "svmrates/compat/study.hpp"

#include <cmath>

#include "svmrates/learners/methods/svm.hpp"
#include "svmrates/study/measure/probe.hpp"
#include "svmrates/study/plan/keys.hpp"
#include "svmrates/study/results/pairs.hpp"
#include "svmrates/study/results/series.hpp"

namespace svmrates {
namespace {

PowerSchedule as_power_schedule(const Schedule& schedule) {
  const PowerLawValue& lambda = *schedule.find("lambda");
  const PowerLawValue& gamma = *schedule.find("gamma");
  return {{lambda.exponent, gamma.exponent},
          lambda.constant,
          gamma.constant,
          schedule.constants_factor,
          schedule.pilot_size,
          schedule.pilot_replicates,
          schedule.overridden};
}

Excess member_for(Risk risk) {
  return ByRisk<Excess>{{&FitRecord::excess_zero_one, &FitRecord::excess_surrogate, &FitRecord::excess_clipped}}[risk];
}

Risk risk_named(const std::string& name) {
  return name == to_string(Risk::zero_one) ? Risk::zero_one : Risk::surrogate;
}

}  // namespace

void fill_released_members(Cell& cell) {
  const auto* svm = dynamic_cast<const SvmMethod*>(cell.learner.get());
  cell.model = svm != nullptr ? svm->model() : ModelSpec{.loss = cell.loss};
  if (svm == nullptr) {
    cell.method = cell.spec.own_learner ? cell.spec.own_learner : OwnLearner(cell.learner);
    return;
  }
  cell.solver = svm->solver();
  cell.method = cell.tuning ? Method(*cell.tuning) : Method(as_power_schedule(*cell.schedule));
}

void fill_released_members(CellResult& result) {
  if (!result.cell.tuning || !result.cell.is_svm()) return;
  result.chosen = {result.tuned_exponents.at("lambda"), result.tuned_exponents.at("gamma")};
}

PowerSchedule read_power_schedule(Parameters& schedule, const ModelSpec& model) {
  const SvmMethod svm(model, {});
  return as_power_schedule(read_schedule(schedule, svm.hyperparameters(), {}, svm.idle()));
}

Hyperparameters scheduled(const Hyperparameters& constants, ScheduleExponents exponents, double n) {
  return Schedule{{{{"lambda"}, exponents.lambda_exponent}, {{"gamma"}, exponents.gamma_exponent}}}.moved(constants, n);
}

SearchSpace calibration_space(const Cell& cell) {
  const Schedule& schedule = *cell.schedule;
  const Hyperparameters given = schedule.moved(schedule.given_constants(), static_cast<double>(schedule.pilot_size));
  const auto if_given = [](double value) { return std::isnan(value) ? std::nullopt : std::optional(value); };
  const double gamma = std::pow(cell.distribution->feature_length(), -2);
  return {schedule.pilot_size,  cell.distribution->intrinsic_dimension(), gamma / 4, gamma * 64, if_given(given.lambda),
          if_given(given.gamma)};
}

double probe_risk(const Cell& cell, std::size_t pilot_size, const Hyperparameters& at, std::size_t replicates) {
  return probe_candidate(cell, pilot_size, at, replicates).risk;
}

void assign_keys(Cell& cell, const std::string& /*learner_settings*/) { assign_keys(cell); }

Excess surrogate_of(const Claim& claim) { return member_for(surrogate_risk(claim)); }

Excess surrogate_of(const Cell& cell) { return member_for(surrogate_risk(cell)); }

std::vector<Replicates> excess_series(const Cell& cell, const Records& records, std::span<const std::size_t> counts,
                                      Excess excess) {
  return excess_series(cell, records, counts, *std::ranges::find(kRisks, excess, member_for));
}

bool comparable(const Cell& a, const Cell& b, const std::string& risk) { return comparable(a, b, risk_named(risk)); }

std::optional<Slope> slope_difference(const CellResult& first, const CellResult& second, const std::string& risk) {
  return slope_difference(first, second, risk_named(risk));
}

}  // namespace svmrates
