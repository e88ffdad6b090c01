#include "svmrates/study/measure/task.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "svmrates/analysis/population_fit.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/measure/calibration.hpp"
#include "svmrates/study/measure/invariants.hpp"
#include "svmrates/study/measure/snapshot.hpp"

namespace svmrates {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return static_cast<double>(std::chrono::round<std::chrono::microseconds>(Clock::now() - start).count()) / 1e6;
}

// Candidates are compared at the loosest settings; only the fit that is measured needs the audited ones.
Hyperparameters hyperparameters_for(const Cell& cell, const Task& task, const Sample& sample, Rng& rng) {
  if (cell.power_schedule() != nullptr) return task.at;
  Tuning tuning = std::get<Tuning>(cell.method);
  const bool zero_one = tuning.zero_one_criterion;
  tuning.true_risk = [&](const DecisionFunction& f) {
    const ExcessRisk risk = excess_risk(*cell.distribution, f, *cell.model.loss,
                                        {.tolerance = 0.02, .zero_one = zero_one, .surrogate = !zero_one});
    return zero_one ? risk.zero_one.value : risk.surrogate.value;
  };
  return TunedSvm(cell.model, tuning, cell.solver.at_level(0, sample.dimension())).choose(sample, rng);
}

Trained train_for(const Cell& cell, const Task& task, const Sample& sample) {
  Rng rng = cell.stream("learner", task.n, task.replicate);
  if (const auto* own = std::get_if<OwnLearner>(&cell.method)) return (*own)->train(sample, rng);
  return train_svm(sample, cell.model, hyperparameters_for(cell, task, sample, rng),
                   cell.solver.at_level(task.level, sample.dimension()));
}

double largest_relative_error(const ExcessRisk& risk) {
  double largest = 0;
  for (const Estimate& excess : {risk.zero_one, risk.surrogate, risk.clipped}) {
    if (excess.value > risk.resolution) largest = std::max(largest, excess.error / excess.value);
  }
  return largest;
}

void measure(const Cell& cell, const Task& task, const Trained& trained, FitRecord& record) {
  record.status = trained.status;
  record.at = {trained.lambda, trained.gamma};
  record.gap = trained.gap;
  record.norm = trained.norm;
  if (!record.succeeded()) return;
  if (!trained.function) throw std::runtime_error("the learner returned no function");
  const ExcessRisk risk = excess_risk(*cell.distribution, *trained.function, *cell.model.loss,
                                      {.seed = cell.stream("quadrature", task.n, task.replicate)()});
  record.excess_zero_one = risk.zero_one.value;
  record.excess_surrogate = risk.surrogate.value;
  record.excess_clipped = risk.clipped.value;
  record.risk_error = largest_relative_error(risk);
  record.resolution = risk.resolution;
  if (task.snapshot) record.snapshot = take_snapshot(*cell.distribution, *trained.function);
  if (const auto violation = violated_inequality(cell, trained, risk)) {
    record.status = "violation";
    record.detail = *violation;
  }
}

FitRecord run_fit(const Cell& cell, const Task& task) {
  const Clock::time_point start = Clock::now();
  FitRecord record{.n = task.n, .replicate = task.replicate};
  const Sample sample = cell.draw(task.n, task.replicate);
  try {
    const Clock::time_point training = Clock::now();
    const Trained trained = train_for(cell, task, sample);
    record.train_seconds = seconds_since(training);
    measure(cell, task, trained, record);
  } catch (const std::bad_alloc&) {
    throw;  // says nothing of the learner, so it must not be stored as its result
  } catch (const std::exception& error) {
    record.status = "error";
    record.detail = error.what();
  }
  record.seconds = seconds_since(start);
  return record;
}

ProbeRecord run_probe(const Cell& cell, const Task& task) {
  const Clock::time_point start = Clock::now();
  const double risk = probe_risk(cell, task.n, task.at, task.replicate);
  return {.at = task.at, .replicates = task.replicate, .risk = risk, .seconds = seconds_since(start)};
}

AuditRecord run_audit(const Cell& cell, const Task& task) {
  const Sample sample = cell.draw(task.n, 0, "audit");
  Rng rng = cell.stream("audit learner", task.n, 0);
  return audit_accuracy(cell, sample, hyperparameters_for(cell, task, sample, rng));
}

PopulationRecord run_population(const Cell& cell, const Task& task) {
  const PopulationFit best = fit_population(*cell.distribution, cell.model, task.at.lambda, task.at.gamma);
  return {.n = task.n,
          .status = best.fit.finished() && !best.converged ? "inaccurate" : to_string(best.fit.stop_reason),
          .excess = best.risk.surrogate.value,
          .regularised = best.regularised_error.value,
          .error = best.regularised_error.error};
}

}  // namespace

StoredRecord execute(const Cell& cell, const Task& task) {
  switch (task.kind) {
    case Task::Kind::probe:
      return run_probe(cell, task);
    case Task::Kind::audit:
      return run_audit(cell, task);
    case Task::Kind::population:
      return run_population(cell, task);
    case Task::Kind::fit:
      break;
  }
  return run_fit(cell, task);
}

std::size_t fit_bytes(const Cell& cell, std::size_t n, Hyperparameters at) {
  const int dimension = cell.distribution->dimension();
  // Only the sample is known of the user's learner: allow for it, its text and one more copy.
  const std::size_t sample = n * (dimension + 2) * sizeof(double);
  if (!cell.is_svm()) return 5 * sample;
  const std::size_t solver = estimate_peak_bytes(n, dimension, at.gamma, cell.model);
  const auto* tuning = std::get_if<Tuning>(&cell.method);
  if (tuning == nullptr) return solver;
  return 2 * solver + sample * (tuning->method == Tuning::Method::cross_validation ? tuning->folds : 1);
}

}  // namespace svmrates
