#include <algorithm>
#include <cmath>
#include <set>

#include "svmrates/learners/learning_method.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/measure/calibration.hpp"
#include "svmrates/study/results/series.hpp"
#include "svmrates/study/run/resources.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kTimedSize = 4096;
constexpr double kFitsInAnAudit = 4;
constexpr double kProbesInACalibration = 20;

// The time of one fit at some n, from which others are extrapolated.
struct Pace {
  std::size_t n = 0;
  double seconds = 0;
  double growth = 1;

  [[nodiscard]] double at(std::size_t other) const { return seconds * std::pow(fit_cost(other) / fit_cost(n), growth); }
};

class PaceMeter {
 public:
  explicit PaceMeter(const Records& records) : records_(records) {}

  Pace of(const Cell& cell) {
    const double growth = cell.learner->growth(cell.distribution->dimension());
    for (auto n = cell.spec.sizes.rbegin(); n != cell.spec.sizes.rend(); ++n) {
      const Records::Series& stored = records_.fits(cell.keys.fits, *n);
      double seconds = 0;
      for (const auto& [replicate, fit] : stored) seconds += fit.seconds;
      if (!stored.empty()) return Pace{*n, seconds / static_cast<double>(stored.size()), growth};
    }
    if (cell.learner->is_users_own()) return {.seconds = kNaN};
    const auto [timed, is_new] = timed_.try_emplace(
        {cell.family(), cell.distribution->dimension(), cell.spec.learner, cell.schedule ? "" : cell.schedule_name()});
    if (is_new) {
      const std::size_t n = std::min(cell.spec.sizes.back(), growth < 2 ? kTimedSize : kTimedSize / 4);
      const Task task{.n = n, .at = typical_hyperparameters(cell, records_, n), .level = 1};
      timed->second = {n, std::get<FitRecord>(execute(cell, task)).seconds, growth};
    }
    return timed->second;
  }

 private:
  const Records& records_;
  std::map<std::tuple<std::string, int, Values, std::string>, Pace> timed_;
};

}  // namespace

Forecast forecast_study(Plan plan, const std::filesystem::path& folder, const RunOptions& options) {
  require_runnable(plan, options);
  const auto records = !options.fresh && std::filesystem::exists(store_path(folder)) ? load_records(folder)
                                                                                     : std::make_shared<Records>();
  keep_pilot_sizes(plan, *records);
  Forecast forecast{.largest_fit_bytes = largest_fit_bytes(plan, *records),
                    .memory_budget = memory_budget_for(options),
                    .threads = threads_for(options)};
  forecast.peak_bytes = std::min(forecast.largest_fit_bytes * forecast.threads, forecast.memory_budget);

  PaceMeter meter(*records);
  std::map<std::pair<std::string, std::size_t>, std::size_t> counted;  // cells may share fits
  std::set<std::string> calibrations;
  double seconds = 0;
  for (const Cell& cell : plan.cells) {
    if (!cell.runs()) continue;
    const Pace pace = meter.of(cell);
    const Wanted wanted = wanted_replicates(cell, *records);
    forecast.open_ended |= wanted.precision == PrecisionState::more;
    for (std::size_t i = 0; i < wanted.counts.size(); ++i) {
      const std::size_t n = cell.spec.sizes[i];
      double missing = 0;
      for (std::size_t& replicate = counted[{cell.keys.fits, n}]; replicate < wanted.counts[i]; ++replicate) {
        if (!options.shard.owns(cell, n, replicate)) continue;
        ++forecast.fits_planned;
        const bool stored = records->fits(cell.keys.fits, n).contains(replicate);
        forecast.fits_done += stored ? 1 : 0;
        missing += stored ? 0 : 1;
      }
      const bool to_audit = needs_audit(cell) && records->audit(cell.keys.fits, n) == nullptr;
      if (missing > 0) seconds += (missing + (to_audit ? kFitsInAnAudit : 0)) * pace.at(n);
    }
    const std::optional<Schedule>& power = cell.schedule;
    if (power && !schedule_constants(cell, *records) && calibrations.insert(cell.keys.calibration).second) {
      seconds += kProbesInACalibration * static_cast<double>(power->pilot_replicates) * pace.at(power->pilot_size);
    }
  }
  if (!std::isnan(seconds)) forecast.seconds = seconds / forecast.threads;
  return forecast;
}

}  // namespace svmrates
