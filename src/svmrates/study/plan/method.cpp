#include "svmrates/study/plan/method.hpp"

#include <array>

#include "svmrates/core/limits.hpp"

namespace svmrates {

FitOptions SolverSettings::at_level(int level, int dimension) const {
  FitOptions options = options_at_level(level, dimension);
  if (fixed()) {
    options.gap = gap.value_or(FitOptions{}.gap);
    options.taps = taps;
  }
  options.max_iterations = max_iterations;
  return options;
}

SolverSettings read_solver_settings(Parameters& learner) {
  SolverSettings settings{.gap = learner.optional_number("gap", Range::open(0, 1))};
  if (const auto taps = learner.optional_number("taps", Range::finite())) {
    settings.taps = require_taps(learner.field("taps"), *taps);
  }
  if (learner.has("max_iterations")) settings.max_iterations = learner.integer("max_iterations", 1, 1'000'000'000);
  return settings;
}

std::optional<Tuning> read_tuning(Parameters& schedule) {
  struct Row {
    std::string_view name;
    Tuning::Method method;
  };
  constexpr std::array kMethods{Row{"validation", Tuning::Method::validation},
                                Row{"cross-validation", Tuning::Method::cross_validation},
                                Row{"oracle", Tuning::Method::oracle}};
  if (!schedule.has("tuning")) return std::nullopt;
  Tuning tuning{.method = schedule.pick("tuning", kMethods).method};
  if (tuning.method == Tuning::Method::validation) {
    tuning.holdout = schedule.number("holdout", Range::open(0, 1), tuning.holdout);
  } else if (tuning.method == Tuning::Method::cross_validation) {
    tuning.folds = static_cast<int>(schedule.integer("folds", 2, 100, tuning.folds));
  }
  tuning.zero_one_criterion = schedule.choice("criterion", {"surrogate", "zero-one"}, "surrogate") == "zero-one";
  return tuning;
}

PowerSchedule read_power_schedule(Parameters& schedule, const ModelSpec& model) {
  PowerSchedule power{.lambda_constant = schedule.optional_number("lambda_constant", Range::positive()),
                      .gamma_constant = schedule.optional_number("gamma_constant", Range::positive())};
  const SearchSpace idle = without_idle_axes({}, model);
  if (!power.lambda_constant) power.lambda_constant = idle.fixed_lambda;
  if (!power.gamma_constant) power.gamma_constant = idle.fixed_gamma;
  if (schedule.has("pilot_size")) power.pilot_size = schedule.integer("pilot_size", 1, limits::kSampleSize);
  power.pilot_replicates = schedule.integer("pilot_replicates", 1, 10'000, 64);
  return power;
}

}  // namespace svmrates
