#include "svmrates/study/run/coordinator.hpp"

#include <cmath>
#include <utility>

#include "svmrates/core/digest.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/measure/calibration.hpp"
#include "svmrates/study/measure/snapshot.hpp"
#include "svmrates/study/plan/keys.hpp"
#include "svmrates/study/plan/laws.hpp"
#include "svmrates/study/results/series.hpp"
#include "svmrates/study/run/workload.hpp"

namespace svmrates {

bool Shard::owns(const std::string& key, std::size_t n, std::size_t replicate) const {
  return count == 1 || (std::stoull(key.substr(0, 8), nullptr, 16) + n + replicate) % count == index;
}

bool Shard::owns(const Cell& cell, std::size_t n, std::size_t replicate) const {
  if (count == 1) return true;
  return cell.laws->searched() ? owns(digest(search_key(cell, n)), 0, 0) : owns(cell.keys.fits, n, replicate);
}

// Probes hold up whole cells, so they go first, and then the tasks that time the study. Then the largest n, so that
// the run ends on small tasks.
bool Coordinator::RunsLater::operator()(const Task& a, const Task& b) const {
  const bool a_probes = a.kind == Task::Kind::probe;
  const bool b_probes = b.kind == Task::Kind::probe;
  return std::tie(a_probes, a.early, a.n, b.kind, b.cell, b.replicate) <
         std::tie(b_probes, b.early, b.n, a.kind, a.cell, a.replicate);
}

Coordinator::Coordinator(const Plan& plan, Store& store, Shard shard)
    : plan_(plan),
      store_(store),
      records_(*store.records()),
      shard_(shard),
      timings_(std::make_shared<Timings>(plan, records_)) {
  for (std::size_t index = 0; index < plan.cells.size(); ++index) {
    const Cell& cell = plan.cells[index];
    if (!cell.runs()) continue;
    progress_.open_ended |= cell.replicates.precision.has_value();
    cells_by_key_[cell.keys.fits].push_back(index);
    cells_by_key_[cell.keys.calibration].push_back(index);
    advance(index);
  }
}

std::string Coordinator::key_of(const Task& task) const {
  const Cell& cell = plan_.cells[task.cell];
  if (task.kind == Task::Kind::probe) return cell.keys.calibration;
  return task.kind == Task::Kind::search ? search_key(cell, task.n) : law_key(cell, task.law);
}

const std::string& Coordinator::group_of(const Task& task) const {
  const CellKeys& keys = plan_.cells[task.cell].keys;
  return task.kind == Task::Kind::probe ? keys.calibration : keys.fits;
}

std::optional<Task> Coordinator::take() {
  if (ready_.empty()) return std::nullopt;
  Task task = ready_.top();
  ready_.pop();
  progress_.workers = std::max(progress_.workers, static_cast<int>(unfinished_ - ready_.size()));
  return task;
}

void Coordinator::finish(const Task& task, StoredRecord record) {
  const std::string key = key_of(task);
  std::visit(
      [&](auto& held) {
        if constexpr (requires { held.key; }) held.key = key;
      },
      record);
  store_.append(record);
  if (task.kind == Task::Kind::fit) {
    ++progress_.fits_done;
    progress_.cost_done += fit_cost(plan_.cells[task.cell], task.n);
  }
  progress_.seconds_spent += seconds_of(record);
  --unfinished_;
  early_unfinished_ -= task.early ? 1 : 0;
  if (task.kind == Task::Kind::search) {  // its fits are now planned in earnest
    const std::size_t expected = sizes_[{key, task.n}].seen;
    progress_.fits_total -= expected;
    progress_.cost_total -= static_cast<double>(expected) * fit_cost(plan_.cells[task.cell], task.n);
  }
  const std::string& group = group_of(task);
  if (--unfinished_by_key_[group] == 0 || task.kind == Task::Kind::audit || task.kind == Task::Kind::search) {
    for (const std::size_t index : cells_by_key_[group]) advance(index);
  }
  timings_->add(task.cell, task.kind, task.n, record);
  update_time_left();
}

// Each estimate goes through all that is left, so estimates get at most a hundredth of the time.
void Coordinator::update_time_left() {
  const auto start = std::chrono::steady_clock::now();
  if (start < next_estimate_ || early_unfinished_ > 0) return;
  const Workload workload = workload_of(plan_, records_, shard_);
  const double seconds = timings_->seconds(workload.left);
  progress_.first_round = workload.unforeseen;
  if (!std::isnan(seconds)) progress_.seconds_left = seconds;
  next_estimate_ = start + std::max<std::chrono::nanoseconds>(100 * (std::chrono::steady_clock::now() - start),
                                                              std::chrono::milliseconds(100));
}

// Queues whatever the cell needs and can now have.
void Coordinator::advance(std::size_t index) {
  const Cell& cell = plan_.cells[index];
  if (cell.schedule && !schedule_constants(cell, records_)) calibrate(index);
  const bool calibrated = !cell.schedule || schedule_constants(cell, records_);
  const std::vector<std::size_t> counts = wanted_replicates(cell, records_).counts;
  for (std::size_t position = 0; position < counts.size(); ++position) {
    const std::size_t n = cell.spec.sizes[position];
    std::optional<Hyperparameters> at;
    if (calibrated) at = cell.schedule ? typical_hyperparameters(cell, records_, n) : Hyperparameters{};
    const std::vector<Site> sites = sites_of(cell, records_, n);
    if (sites.empty() && shard_.owns(cell, n, 0)) plan_search(index, n, counts[position], at);
    for (const Site& site : sites) {
      plan_fits(cell, site, counts[position]);
      if (at) queue_site(index, site, *at);
    }
  }
}

void Coordinator::plan_fits(const Cell& cell, const Site& site, std::size_t count) {
  const Records::Series& stored = records_.fits(site.key, site.n);
  for (SizeState& size = sizes_[{site.key, site.n}]; size.seen < count; ++size.seen) {
    if (stored.contains(size.seen) || !shard_.owns(cell, site.n, size.seen)) continue;
    size.waiting.push_back(size.seen);
    ++progress_.fits_total;
    progress_.cost_total += fit_cost(cell, site.n);
  }
}

void Coordinator::plan_search(std::size_t index, std::size_t n, std::size_t count,
                              const std::optional<Hyperparameters>& at) {
  SizeState& size = sizes_[{search_key(plan_.cells[index], n), n}];
  for (; size.seen < count; ++size.seen) {
    ++progress_.fits_total;
    progress_.cost_total += fit_cost(plan_.cells[index], n);
  }
  if (at && !std::exchange(size.search_queued, true))
    queue({.kind = Task::Kind::search, .cell = index, .n = n, .at = *at});
}

void Coordinator::calibrate(std::size_t index) {
  const Cell& cell = plan_.cells[index];
  if (unfinished_by_key_[cell.keys.calibration] > 0) return;
  const CalibrationStep step = next_calibration_step(cell, records_);
  if (step.result) store_.append(*step.result);
  for (const ProbeRecord& probe : step.wanted) {
    queue({.kind = Task::Kind::probe,
           .cell = index,
           .n = cell.schedule->pilot_size,
           .replicate = probe.replicates,
           .at = probe.at});
  }
}

void Coordinator::queue_site(std::size_t index, const Site& site, const Hyperparameters& at) {
  const Cell& cell = plan_.cells[index];
  const auto& [n, law, key] = site;
  SizeState& size = sizes_[{key, n}];
  if (cell.decompose && shard_.owns(cell, n, 0) && records_.population(key, n) == nullptr &&
      !std::exchange(size.population_queued, true)) {
    queue({.kind = Task::Kind::population, .cell = index, .n = n, .at = at});
  }
  if (size.waiting.empty()) return;
  const AuditRecord* audit = records_.audit(key, n);
  if (needs_audit(cell) && audit == nullptr) {
    if (!std::exchange(size.audit_queued, true))
      queue({.kind = Task::Kind::audit, .cell = index, .n = n, .at = at, .law = law});
    return;
  }
  const std::vector<std::size_t>& sizes = cell.spec.sizes;
  const bool pictured = cell.distribution->dimension() <= kLargestSnapshotDimension && !cell.is_control() &&
                        cell.laws->is_fixed() && cell.sampling == Sampling::points &&
                        (n == sizes.front() || n == sizes[(sizes.size() - 1) / 2] || n == sizes.back());
  for (const std::size_t replicate : std::exchange(size.waiting, {})) {
    queue({.cell = index,
           .n = n,
           .replicate = replicate,
           .at = at,
           .level = audit != nullptr ? audit->level : 0,
           .snapshot = pictured && replicate == 0,
           .law = law});
  }
}

void Coordinator::queue(Task task) {
  const Cell& cell = plan_.cells[task.cell];
  std::size_t& bytes = sizes_[{key_of(task), task.n}].bytes;
  if (bytes == 0 || task.kind == Task::Kind::probe) {
    bytes = fit_bytes(cell, task.n, cell.schedule ? task.at : typical_hyperparameters(cell, records_, task.n));
  }
  task.bytes = bytes;
  // The first task of each kind at the smallest and the middle size shows how the cell's time grows.
  const std::vector<std::size_t>& sizes = cell.spec.sizes;
  const bool times_the_cell = task.n == sizes.front() || task.n == sizes[sizes.size() / 2];
  task.early =
      task.kind == Task::Kind::probe || (times_the_cell && timed_.emplace(task.cell, task.kind, task.n).second);
  early_unfinished_ += task.early ? 1 : 0;
  ready_.push(task);
  ++unfinished_;
  ++unfinished_by_key_[group_of(task)];
}

}  // namespace svmrates
