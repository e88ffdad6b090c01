#include "svmrates/study/run/workload.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "svmrates/learners/counted_set.hpp"
#include "svmrates/learners/learning_method.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/measure/calibration.hpp"
#include "svmrates/study/plan/laws.hpp"

namespace svmrates {
namespace {

// A search tries some ten laws, and races a few. Allowing it more samples costs about their square root.
double pilot_samples(const Cell& cell, std::size_t replicates) {
  const auto count = static_cast<double>(replicates);
  return cell.laws->searched() ? 10 * std::sqrt(count) : count;
}

// What the calibration asks for now, and the rest of the 3 + 4 k^2 candidates that a search on k axes typically tries.
double probes_left(const Cell& cell, const Records& records) {
  const Schedule& schedule = *cell.schedule;
  const auto axes = static_cast<double>(
      std::ranges::count_if(schedule.values, [](const PowerLawValue& value) { return !value.constant; }));
  double candidates = 3 + 4 * axes * axes;
  double samples = 0;
  for (const ProbeRecord& probe : next_calibration_step(cell, records).wanted) {
    samples += pilot_samples(cell, probe.replicates);
    if (probe.replicates == schedule.pilot_replicates) candidates = std::max(candidates - 3, 2.0);
  }
  return samples + candidates * pilot_samples(cell, schedule.pilot_replicates);
}

// In fits of the same size, until one of its kind has been timed.
double rough_weight(Task::Kind kind) {
  switch (kind) {
    case Task::Kind::probe:
      return 0.5;
    case Task::Kind::audit:
      return 6;
    case Task::Kind::population:
    case Task::Kind::search:
      return 30;
    case Task::Kind::fit:
      break;
  }
  return 1;
}

}  // namespace

Workload workload_of(const Plan& plan, const Records& records, Shard shard,
                     const std::map<std::size_t, TrialFits>& trials) {
  Workload workload;
  std::map<std::pair<std::string, std::size_t>, std::size_t> counted;  // cells may share fits
  std::set<std::string> calibrations;
  for (std::size_t index = 0; index < plan.cells.size(); ++index) {
    const Cell& cell = plan.cells[index];
    if (!cell.runs()) continue;
    const auto add = [&](Task::Kind kind, std::size_t n, double count) {
      workload.left.push_back({index, kind, n, count});
    };
    if (cell.schedule && !schedule_constants(cell, records) && calibrations.insert(cell.keys.calibration).second) {
      add(Task::Kind::probe, cell.schedule->pilot_size, probes_left(cell, records));
    }
    Wanted wanted = wanted_replicates(cell, records);
    if (wanted.foreseen.empty() && trials.contains(index))
      wanted.foreseen = foreseen_replicates(cell, trials.at(index));
    workload.open_ended |= wanted.precision == PrecisionState::more;
    workload.unforeseen |= wanted.precision == PrecisionState::more && wanted.foreseen.empty();
    const bool has_later_rounds = wanted.precision == PrecisionState::more && !wanted.foreseen.empty();
    for (std::size_t i = 0; i < wanted.counts.size(); ++i) {
      const std::size_t n = cell.spec.sizes[i];
      std::vector<Site> sites = sites_of(cell, records, n);
      const bool to_search = sites.empty();
      if (to_search) sites.push_back({n, 0, cell.keys.fits});
      const double series = to_search && cell.has_loss ? 1.5 : 1;  // the two risks often share their worst law
      for (const Site& site : sites) {
        double missing = 0;
        for (std::size_t& replicate = counted[{site.key, n}]; replicate < wanted.counts[i]; ++replicate) {
          if (!shard.owns(cell, n, replicate)) continue;
          const bool stored = records.fits(site.key, n).contains(replicate);
          ++workload.fits_planned;
          workload.fits_done += stored ? 1 : 0;
          missing += stored ? 0 : 1;
        }
        if (has_later_rounds && wanted.foreseen[i] > wanted.counts[i])
          missing += static_cast<double>(wanted.foreseen[i] - wanted.counts[i]);
        if (missing == 0) continue;
        add(Task::Kind::fit, n, series * missing);
        if (to_search) add(Task::Kind::search, n, 1);
        if (needs_audit(cell) && records.audit(site.key, n) == nullptr) add(Task::Kind::audit, n, series);
        if (cell.decompose && records.population(site.key, n) == nullptr) add(Task::Kind::population, n, 1);
      }
    }
  }
  return workload;
}

Timings::Timings(const Plan& plan, const Records& records) : plan_(plan) {
  std::map<std::tuple<std::string, int, Values, Sampling, bool>, std::size_t> first_alike;
  for (std::size_t index = 0; index < plan.cells.size(); ++index) {
    const Cell& cell = plan.cells[index];
    const int dimension = cell.distribution->dimension();
    kin_.push_back(
        first_alike
            .try_emplace({cell.family(), dimension, cell.spec.learner, cell.sampling, cell.tuning.has_value()}, index)
            .first->second);
    for (const std::size_t n : cell.spec.sizes) {
      if (const ProbeRecord* search = stored_search(cell, records, n)) add(index, Task::Kind::search, n, *search);
      for (const Site& site : sites_of(cell, records, n)) {
        if (const AuditRecord* audit = records.audit(site.key, n)) add(index, Task::Kind::audit, n, *audit);
        for (const auto& [replicate, fit] : records.fits(site.key, n)) add(index, Task::Kind::fit, n, fit);
      }
    }
  }
}

void Timings::add(std::size_t cell, Task::Kind kind, std::size_t n, const StoredRecord& record) {
  const double seconds = seconds_of(record);
  if (!(seconds > 0)) return;
  Mean& mean = times_[{cell, kind}][n];
  mean.total += seconds;
  mean.count +=
      kind == Task::Kind::probe ? pilot_samples(plan_.cells[cell], std::get<ProbeRecord>(record).replicates) : 1;
  timed_kin_.try_emplace(kin_[cell], cell);
}

// Tuning scans kernels so narrow that counts save little.
double Timings::cost(std::size_t cell, std::size_t n) const {
  const auto [entry, is_new] = costs_.try_emplace({cell, n});
  if (!is_new) return entry->second;
  const Cell& own = plan_.cells[cell];
  if (own.sampling == Sampling::points) return entry->second = fit_cost(n);
  const std::size_t rows = fit_rows(own, n, typical_hyperparameters(own, {}, n));
  return entry->second = fit_cost(own.tuning ? std::max(rows, std::min(n, kMostTunedRows)) : rows);
}

// From the nearest size, as time = overhead + c cost^growth. Another size tells what share is overhead.
double Timings::extrapolate(std::size_t cell, const BySize& times, std::size_t n) const {
  constexpr double kLeastLeverage = 3;
  const auto cost_ratio = [&](std::size_t a, std::size_t b) { return cost(cell, a) / cost(cell, b); };
  const auto distance = [&](std::size_t a, std::size_t b) { return std::abs(std::log(cost_ratio(a, b))); };
  const auto mean = [](const BySize::value_type& entry) { return entry.second.total / entry.second.count; };
  const auto& nearest =
      *std::ranges::min_element(times, {}, [&](const auto& entry) { return distance(entry.first, n); });
  const auto& other = *std::ranges::min_element(times, {}, [&](const auto& entry) {
    const double apart = distance(entry.first, nearest.first);
    return apart < std::log(kLeastLeverage) ? kInfinity : apart;
  });
  const double growth = plan_.cells[cell].learner->growth(plan_.cells[cell].distribution->dimension());
  double growing_share = 0.7;
  if (distance(other.first, nearest.first) >= std::log(kLeastLeverage)) {
    const double change = std::pow(cost_ratio(other.first, nearest.first), growth) - 1;
    growing_share = std::clamp((mean(other) / mean(nearest) - 1) / change, 0.02, 1.0);
  }
  return mean(nearest) * (1 - growing_share + growing_share * std::pow(cost_ratio(n, nearest.first), growth));
}

double Timings::from_cell(std::size_t cell, Task::Kind kind, std::size_t n) const {
  using enum Task::Kind;
  for (const Task::Kind known : {kind, fit, audit, search, probe}) {
    const auto found = times_.find({cell, known});
    if (found == times_.end()) continue;
    return extrapolate(cell, found->second, n) * rough_weight(kind) / rough_weight(known);
  }
  return kNaN;
}

double Timings::seconds(const Work& work) const {
  const double own = from_cell(work.cell, work.kind, work.n);
  const auto kin = timed_kin_.find(kin_[work.cell]);
  return work.count * (std::isnan(own) && kin != timed_kin_.end() ? from_cell(kin->second, work.kind, work.n) : own);
}

double Timings::seconds(const std::vector<Work>& all) const {
  double total = 0;
  for (const Work& work : all) total += seconds(work);
  return total;
}

}  // namespace svmrates
