#include "svmrates/study/measure/task.hpp"

#include <algorithm>
#include <chrono>

#include "svmrates/process/start_failure.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/measure/invariants.hpp"
#include "svmrates/study/measure/probe.hpp"
#include "svmrates/study/measure/snapshot.hpp"
#include "svmrates/study/measure/trial.hpp"

namespace svmrates {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return static_cast<double>(std::chrono::round<std::chrono::microseconds>(Clock::now() - start).count()) / 1e6;
}

double largest_relative_error(const ExcessRisk& risk) {
  double largest = 0;
  for (const Risk kind : kRisks) {
    const Estimate& excess = risk.of(kind);
    if (excess.value > risk.resolution) largest = std::max(largest, excess.error / excess.value);
  }
  return largest;
}

void measure(const Cell& cell, const Task& task, const Trial& trial, const Trained& trained, FitRecord& record) {
  record.status = trained.status;
  record.at = trained.hyperparameters(record.at);
  record.gap = trained.gap;
  record.norm = trained.norm;
  if (!record.succeeded()) return;
  const ExcessRisk risk =
      trial.risk_of(*trained.function,
                    {.tolerance = cell.risk_tolerance, .seed = cell.stream("quadrature", task.n, task.replicate)()});
  record.excess_zero_one = risk.zero_one.value;
  record.excess_surrogate = risk.surrogate.value;
  record.excess_clipped = risk.clipped.value;
  record.risk_error = largest_relative_error(risk);
  record.resolution = risk.resolution;
  if (task.snapshot) record.snapshot = take_snapshot(trial.distribution(), *trained.function);
  if (const auto violation = violated_inequality(cell, trained, risk, &trial.distribution())) {
    record.status = Status::violation();
    record.detail = *violation;
  }
}

FitRecord run_fit(const Cell& cell, const Task& task) {
  FitRecord record{.n = task.n, .replicate = task.replicate, .revision = kFitRevision};
  Trial trial(cell, {.law = task.law, .n = task.n, .replicate = task.replicate});
  try {
    const Clock::time_point training = Clock::now();
    record.at = trial.choose(task.at);
    const Trained trained = trial.train(record.at, {task.level});
    record.train_seconds = seconds_since(training);
    measure(cell, task, trial, trained, record);
  } catch (const std::bad_alloc&) {
    throw;  // says nothing of the learner, so it must not be stored as its result
  } catch (const std::exception& error) {
    record.status = Status::error();
    record.detail = error.what();
    record.not_started = dynamic_cast<const StartFailure*>(&error) != nullptr;
  }
  return record;
}

template <class Compute>
auto timed(Compute compute) {
  const Clock::time_point start = Clock::now();
  auto record = compute();
  record.seconds = seconds_since(start);
  return record;
}

PopulationRecord run_population(const Cell& cell, const Task& task) {
  const PopulationFit best = cell.learner->fit_population(*cell.distribution, task.at);
  return {
      .n = task.n,
      .status = best.fit.finished() && !best.converged ? Status::inaccurate() : Status(to_string(best.fit.stop_reason)),
      .excess = best.risk.surrogate.value,
      .regularised = best.regularised_error.value,
      .error = best.regularised_error.error};
}

}  // namespace

StoredRecord execute(const Cell& cell, const Task& task) {
  switch (task.kind) {
    case Task::Kind::probe:
      return timed([&] { return probe_candidate(cell, task.n, task.at, task.replicate); });
    case Task::Kind::search:
      return timed([&] { return search_size(cell, task.n, task.at); });
    case Task::Kind::audit:
      return timed([&] { return audit_size(cell, task.law, task.n, task.at); });
    case Task::Kind::population:
      return timed([&] { return run_population(cell, task); });
    case Task::Kind::fit:
      break;
  }
  return timed([&] { return run_fit(cell, task); });
}

}  // namespace svmrates
