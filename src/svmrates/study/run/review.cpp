#include "svmrates/study/run/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "svmrates/study/measure/calibration.hpp"
#include "svmrates/study/measure/sites.hpp"
#include "svmrates/study/measure/trial.hpp"
#include "svmrates/study/plan/keys.hpp"
#include "svmrates/study/run/resources.hpp"

namespace svmrates {
namespace {

// A stored record, and the task that should give it again.
struct Repeat {
  Task task;
  StoredRecord stored;
  StoredRecord fresh = {};
};

class RepeatSource final : public TaskSource {
 public:
  explicit RepeatSource(std::vector<Repeat>& repeats) : repeats_(repeats) {}

  std::optional<Task> exchange(int thread, std::optional<Finished> finished) override {
    const std::lock_guard lock(mutex_);
    if (finished) repeats_[position_of_[thread]].fresh = std::move(finished->record);
    if (next_ == repeats_.size()) return std::nullopt;
    position_of_[thread] = next_;
    return repeats_[next_++].task;
  }

  void abandon() override {
    const std::lock_guard lock(mutex_);
    next_ = repeats_.size();
  }

 private:
  std::vector<Repeat>& repeats_;
  std::map<int, std::size_t> position_of_;
  std::size_t next_ = 0;
  std::mutex mutex_;
};

template <class Visit>
void for_each_stored_fit(const Cell& cell, const Records& records, Visit visit) {
  for (const std::size_t n : cell.spec.sizes) {
    for (const Site& site : sites_of(cell, records, n)) {
      for (const auto& [replicate, fit] : records.fits(site.key, n)) visit(site, fit);
    }
  }
}

void withdraw_all(const Cell& cell, Review& review) {
  review.withdrawn.push_back({cell.keys.fits});
  if (!cell.keys.calibration.empty()) review.withdrawn.push_back({cell.keys.calibration});
}

bool was_tuned_blind(const Cell& cell, const Site& site, const FitRecord& fit) {
  if (fit.revision >= 1 || !cell.tuning || cell.tuning->method == Tuning::Method::oracle) return false;
  const Trial trial(cell, {.law = site.law, .n = fit.n, .replicate = fit.replicate});
  return predicts_nothing(*cell.learner, trial.sample(), fit.at);
}

void withdraw_unusable_fits(const Cell& cell, const Records& records, Review& review) {
  for (const std::size_t n : cell.spec.sizes) {
    const ProbeRecord* search = stored_search(cell, records, n);
    if (search != nullptr && search->not_started) review.withdrawn.push_back({search->key});
  }
  for_each_stored_fit(cell, records, [&](const Site& site, const FitRecord& fit) {
    if (fit.not_started || was_tuned_blind(cell, site, fit))
      review.withdrawn.push_back({fit.key, fit.n, fit.replicate});
  });
}

// The calibration's winner; the first two fits, one from the middle and the last; the first that failed; and the one
// with the largest risk at the smallest size, which shows a change in a learner that is mostly exactly right.
void add_repeats(const Plan& plan, std::size_t index, const Records& records, std::vector<Repeat>& repeats) {
  const Cell& cell = plan.cells[index];
  if (const CalibrationRecord* best = records.calibration(cell.keys.calibration)) {
    const Schedule& schedule = *cell.schedule;
    if (const ProbeRecord* probe = records.probe(best->key, best->at, schedule.pilot_replicates)) {
      repeats.push_back({{Task::Kind::probe, index, schedule.pilot_size, probe->replicates, probe->at}, *probe});
    }
  }
  std::vector<std::pair<std::size_t, const FitRecord*>> fits;  // with their laws
  for_each_stored_fit(cell, records, [&](const Site& site, const FitRecord& fit) {
    if (!fit.not_started) fits.emplace_back(site.law, &fit);
  });
  if (fits.empty()) return;
  std::set<std::size_t> chosen{0, 1, fits.size() / 2, fits.size() - 1};
  chosen.insert(std::ranges::find_if(fits, [](const auto& one) { return !one.second->succeeded(); }) - fits.begin());
  chosen.insert(std::ranges::max_element(fits, {},
                                         [&](const auto& one) {
                                           return one.second->succeeded() && one.second->n == fits.front().second->n
                                                      ? one.second->excess_zero_one
                                                      : 0;
                                         }) -
                fits.begin());
  for (const std::size_t position : chosen) {
    if (position >= fits.size()) continue;
    const auto [law, fit] = fits[position];
    const Hyperparameters at = typical_hyperparameters(cell, records, fit->n);
    repeats.push_back({{.cell = index,
                        .n = fit->n,
                        .replicate = fit->replicate,
                        .at = at,
                        .bytes = fit_bytes(cell, fit->n, at),
                        .law = law},
                       *fit});
  }
}

// Throws if the learner's stored successes cannot be checked, since that is no reason to give them up.
bool came_out_the_same(const Repeat& repeat, const Cell& cell) {
  if (const auto* probe = std::get_if<ProbeRecord>(&repeat.stored)) {
    const auto& fresh = std::get<ProbeRecord>(repeat.fresh);
    if (std::isnan(probe->risk)) return std::isnan(fresh.risk);
    return fresh.not_started || std::abs(fresh.risk - probe->risk) <= 1e-6 * probe->risk;
  }
  const auto& stored = std::get<FitRecord>(repeat.stored);
  const auto& fresh = std::get<FitRecord>(repeat.fresh);
  if (fresh.not_started && stored.succeeded()) {
    throw std::runtime_error(fmt::format("{}: the learner no longer starts, so its stored fits cannot be checked: {}",
                                         cell.label, fresh.detail));
  }
  return same_outcome(stored, fresh);
}

// A calibration in which no candidate worked because the learner could not start.
bool calibration_never_started(const Cell& cell, const Records& records) {
  const CalibrationRecord* best = records.calibration(cell.keys.calibration);
  if (best == nullptr) return false;
  const ProbeRecord* probe = records.probe(best->key, best->at, cell.schedule->pilot_replicates);
  return probe != nullptr && probe->not_started;
}

}  // namespace

Review review_records(const Plan& plan, const Records& records, const RunOptions& options) {
  Review review;
  if (records.plans().empty()) return review;
  std::vector<Repeat> repeats;
  std::set<std::string> seen;
  std::set<std::string> changed;  // identities: a learner that changed in one cell changed in all
  for (std::size_t index = 0; index < plan.cells.size(); ++index) {
    const Cell& cell = plan.cells[index];
    if (!cell.runs() || !seen.insert(cell.keys.fits).second) continue;
    if (options.fresh || calibration_never_started(cell, records)) {
      withdraw_all(cell, review);
      continue;
    }
    withdraw_unusable_fits(cell, records, review);
    if (records.is_stale(cell.keys.fits)) changed.insert(cell.learner->identity());
    if (cell.learner->is_users_own()) add_repeats(plan, index, records, repeats);
  }

  RepeatSource source(repeats);
  work_through(source, plan, threads_for(options), memory_budget_for(options));
  for (const Repeat& repeat : repeats) {
    const Cell& cell = plan.cells[repeat.task.cell];
    if (!came_out_the_same(repeat, cell)) changed.insert(cell.learner->identity());
  }

  std::set<std::string> names;
  for (const Cell& cell : plan.cells) {
    if (!cell.runs() || !cell.learner->is_users_own() || !changed.contains(cell.learner->identity())) continue;
    if (options.refit_if_stale) withdraw_all(cell, review);
    if (!options.refit_if_stale && !records.is_stale(cell.keys.fits)) review.stale.push_back(cell.keys.fits);
    if (!names.insert(cell.learner_name()).second) continue;
    review.messages.push_back(fmt::format(
        "{}: stored fits came out differently when repeated, so they are stale: the learner has changed, or it does "
        "not "
        "take its randomness from the seed. {}",
        cell.learner_name(), options.refit_if_stale ? "All are computed anew." : "--fresh computes them anew."));
  }
  return review;
}

}  // namespace svmrates
