#include <algorithm>
#include <chrono>
#include <cmath>

#include "svmrates/learners/learning_method.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/measure/calibration.hpp"
#include "svmrates/study/plan/laws.hpp"
#include "svmrates/study/run/resources.hpp"
#include "svmrates/study/run/workload.hpp"

namespace svmrates {
namespace {

// Times a few real tasks of a study, for a second or a small share of the time that they predict.
class Rehearsal {
 public:
  Rehearsal(const Plan& plan, const Records& records, Shard shard, Workload workload)
      : plan_(plan), records_(records), shard_(shard), workload_(std::move(workload)), timings_(plan, records) {}

  // Every kind of cell gets its smallest size. Then, while time allows, every cell gets larger and larger ones.
  double seconds() {
    std::map<std::size_t, Standin> cells;
    for (const Work& work : workload_.left) {
      const Cell& cell = plan_.cells[work.cell];
      if (cells.contains(work.cell) || cell.learner->is_users_own()) continue;
      if (!std::isnan(timings_.seconds(work)) && !affords(0)) continue;
      time_size(cells.emplace(work.cell, calibrated(work.cell)).first->second, cell.spec.sizes.front());
    }
    for (bool going = true; going;) {
      going = false;
      foresee_rounds();
      for (auto& [index, standin] : cells) going |= time_larger_size(standin);
    }
    return timings_.seconds(workload_.left);
  }

 private:
  // A cell with constants from a single pilot sample, unless its own are stored.
  struct Standin {
    std::size_t index;
    Cell cell;
    Records calibration = {};
    std::size_t timed_up_to = 0;
  };

  [[nodiscard]] bool affords(double seconds) const {
    constexpr double kLeastSeconds = 1.5;
    constexpr double kMostSeconds = 60;
    constexpr double kShareOfStudy = 0.05;
    double predicted = 0;
    for (const Work& work : workload_.left) predicted += std::fmax(timings_.seconds(work), 0);
    const double spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    return spent + seconds < std::clamp(kShareOfStudy * predicted, kLeastSeconds, kMostSeconds);
  }

  StoredRecord timed(const Standin& standin, const Task& task) {
    StoredRecord record = execute(standin.cell, task);
    timings_.add(standin.index, task.kind, task.n, record);
    return record;
  }

  Standin calibrated(std::size_t index) {
    Standin standin{index, plan_.cells[index]};
    Cell& cell = standin.cell;
    if (const CalibrationRecord* stored = records_.calibration(cell.keys.calibration)) standin.calibration.add(*stored);
    if (cell.schedule) cell.schedule->pilot_replicates = cell.laws->searched() ? 2 : 1;
    while (cell.schedule && !schedule_constants(cell, standin.calibration)) {
      const CalibrationStep step = next_calibration_step(cell, standin.calibration);
      if (step.result) standin.calibration.add(*step.result);
      for (const ProbeRecord& wanted : step.wanted) {
        if (timings_.knows(index, Task::Kind::probe) && !affords(0)) return standin;
        auto probe = std::get<ProbeRecord>(
            timed(standin, {Task::Kind::probe, index, cell.schedule->pilot_size, wanted.replicates, wanted.at}));
        probe.key = wanted.key;
        standin.calibration.add(probe);
      }
    }
    return standin;
  }

  void time_size(Standin& standin, std::size_t n) {
    const Cell& cell = standin.cell;
    Task task{.kind = Task::Kind::search, .n = n, .at = typical_hyperparameters(cell, standin.calibration, n)};
    if (cell.laws->searched()) task.law = std::get<ProbeRecord>(timed(standin, task)).worst.back().law;
    task.kind = Task::Kind::audit;
    if (needs_audit(cell)) task.level = std::get<AuditRecord>(timed(standin, task)).level;
    task.kind = Task::Kind::population;
    if (cell.decompose) timed(standin, task);
    task.kind = Task::Kind::fit;
    std::vector<FitRecord> fits;
    for (task.replicate = 0; task.replicate < fits_to_time(cell); ++task.replicate) {
      fits.push_back(std::get<FitRecord>(timed(standin, task)));
    }
    if (cell.replicates.precision && std::ranges::all_of(fits, &FitRecord::succeeded)) trials_[standin.index][n] = fits;
    standin.timed_up_to = n;
  }

  // Under a precision target, a whole first round, for its scatter.
  static std::size_t fits_to_time(const Cell& cell) {
    return cell.replicates.precision ? first_round_replicates(*cell.replicates.precision, cell.statistic) : 1;
  }

  // A cell without trials of its own borrows those of an earlier one.
  void foresee_rounds() {
    if (!workload_.open_ended) return;
    std::map<std::size_t, TrialFits> trials = trials_;
    for (std::size_t index = 0; index < plan_.cells.size(); ++index) {
      const Cell& cell = plan_.cells[index];
      const auto later = trials_.upper_bound(index);
      if (later == trials_.begin() || !cell.runs() || !cell.replicates.precision || cell.learner->is_users_own())
        continue;
      trials.try_emplace(index, std::prev(later)->second);
    }
    workload_ = workload_of(plan_, records_, shard_, trials);
  }

  // The first size that costs several times the last one timed, or else the largest.
  bool time_larger_size(Standin& standin) {
    constexpr double kCostStep = 6;
    const Cell& cell = standin.cell;
    const std::vector<std::size_t>& sizes = cell.spec.sizes;
    if (standin.timed_up_to == sizes.back()) return false;
    const std::size_t n = *std::find_if(sizes.begin(), sizes.end() - 1, [&](std::size_t size) {
      return timings_.cost(standin.index, size) >= kCostStep * timings_.cost(standin.index, standin.timed_up_to);
    });
    double seconds = 0;
    for (const Task::Kind kind : {Task::Kind::search, Task::Kind::audit, Task::Kind::population, Task::Kind::fit}) {
      const auto count = static_cast<double>(kind == Task::Kind::fit ? fits_to_time(cell) : 1);
      if (timings_.knows(standin.index, kind)) seconds += timings_.seconds({standin.index, kind, n, count});
    }
    if (!affords(seconds)) return false;
    time_size(standin, n);
    return true;
  }

  const Plan& plan_;
  const Records& records_;
  Shard shard_;
  Workload workload_;
  Timings timings_;
  std::map<std::size_t, TrialFits> trials_;  // by cell
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

Forecast forecast_study(Plan plan, const std::filesystem::path& folder, const RunOptions& options) {
  require_runnable(plan, options);
  const bool resumes = !options.fresh && std::filesystem::exists(store_path(folder));
  const auto records = resumes ? load_records(folder) : std::make_shared<Records>();
  keep_pilot_sizes(plan, *records);
  const Workload workload = workload_of(plan, *records, options.shard);
  Forecast forecast{.fits_planned = workload.fits_planned,
                    .fits_done = workload.fits_done,
                    .open_ended = workload.open_ended,
                    .largest_fit_bytes = largest_fit_bytes(plan, *records),
                    .memory_budget = memory_budget_for(options),
                    .threads = threads_for(options)};
  forecast.peak_bytes = std::min(forecast.largest_fit_bytes * forecast.threads, forecast.memory_budget);
  const double seconds = Rehearsal(plan, *records, options.shard, workload).seconds();
  if (!std::isnan(seconds)) forecast.seconds = seconds / forecast.threads;
  return forecast;
}

}  // namespace svmrates
