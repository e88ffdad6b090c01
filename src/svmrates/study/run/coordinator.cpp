#include "svmrates/study/run/coordinator.hpp"

#include <utility>

#include "svmrates/study/measure/calibration.hpp"
#include "svmrates/study/measure/snapshot.hpp"
#include "svmrates/study/results/series.hpp"

namespace svmrates {

bool Shard::owns(const std::string& key, std::size_t n, std::size_t replicate) const {
  return count == 1 || (std::stoull(key.substr(0, 8), nullptr, 16) + n + replicate) % count == index;
}

// Probes hold up whole cells, so they go first. Then the largest n, so that the run ends on small tasks.
bool Coordinator::RunsLater::operator()(const Task& a, const Task& b) const {
  const bool a_probes = a.kind == Task::Kind::probe;
  const bool b_probes = b.kind == Task::Kind::probe;
  return std::tie(a_probes, a.n, b.kind, b.cell, b.replicate) < std::tie(b_probes, b.n, a.kind, a.cell, a.replicate);
}

Coordinator::Coordinator(const Plan& plan, Store& store, Shard shard)
    : plan_(plan), store_(store), records_(*store.records()), shard_(shard) {
  for (std::size_t index = 0; index < plan.cells.size(); ++index) {
    const Cell& cell = plan.cells[index];
    if (!cell.runs()) continue;
    progress_.open_ended |= cell.replicates.precision.has_value();
    cells_by_key_[cell.keys.fits].push_back(index);
    cells_by_key_[cell.keys.calibration].push_back(index);
    advance(index);
  }
}

const std::string& Coordinator::key_of(const Task& task) const {
  const CellKeys& keys = plan_.cells[task.cell].keys;
  return task.kind == Task::Kind::probe ? keys.calibration : keys.fits;
}

std::optional<Task> Coordinator::take() {
  if (ready_.empty()) return std::nullopt;
  const Task task = ready_.top();
  ready_.pop();
  return task;
}

void Coordinator::finish(const Task& task, StoredRecord record) {
  const std::string& key = key_of(task);
  std::visit(
      [&](auto& held) {
        if constexpr (requires { held.key; }) held.key = key;
      },
      record);
  store_.append(record);
  if (task.kind == Task::Kind::fit) {
    ++progress_.fits_done;
    progress_.cost_done += fit_cost(task.n);
  }
  --unfinished_;
  if (--unfinished_by_key_[key] == 0 || task.kind == Task::Kind::audit) {
    for (const std::size_t index : cells_by_key_[key]) advance(index);
  }
}

// Queues whatever the cell needs and can now have.
void Coordinator::advance(std::size_t index) {
  const Cell& cell = plan_.cells[index];
  plan_fits(cell);
  const PowerSchedule* power = cell.power_schedule();
  if (power != nullptr && !schedule_constants(cell, records_)) calibrate(index);
  const auto constants = schedule_constants(cell, records_);
  if (power != nullptr && !constants) return;
  for (std::size_t position = 0; position < cell.spec.sizes.size(); ++position) {
    queue_size(index, position, typical_hyperparameters(cell, records_, cell.spec.sizes[position]));
  }
}

void Coordinator::plan_fits(const Cell& cell) {
  const std::vector<std::size_t> counts = wanted_replicates(cell, records_).counts;
  for (std::size_t position = 0; position < counts.size(); ++position) {
    const std::size_t n = cell.spec.sizes[position];
    const Records::Series& stored = records_.fits(cell.keys.fits, n);
    for (SizeState& size = sizes_[{cell.keys.fits, n}]; size.seen < counts[position]; ++size.seen) {
      if (stored.contains(size.seen) || !shard_.owns(cell.keys.fits, n, size.seen)) continue;
      size.waiting.push_back(size.seen);
      ++progress_.fits_total;
      progress_.cost_total += fit_cost(n);
    }
  }
}

void Coordinator::calibrate(std::size_t index) {
  const Cell& cell = plan_.cells[index];
  if (unfinished_by_key_[cell.keys.calibration] > 0) return;
  const CalibrationStep step = next_calibration_step(cell, records_);
  if (step.result) store_.append(*step.result);
  for (const ProbeRecord& probe : step.wanted) {
    queue({.kind = Task::Kind::probe,
           .cell = index,
           .n = cell.power_schedule()->pilot_size,
           .replicate = probe.replicates,
           .at = probe.at});
  }
}

void Coordinator::queue_size(std::size_t index, std::size_t position, Hyperparameters at) {
  const Cell& cell = plan_.cells[index];
  const std::string& key = cell.keys.fits;
  const std::size_t n = cell.spec.sizes[position];
  SizeState& size = sizes_[{key, n}];
  if (cell.decompose && shard_.owns(key, n, 0) && records_.population(key, n) == nullptr &&
      !std::exchange(size.population_queued, true)) {
    queue({.kind = Task::Kind::population, .cell = index, .n = n, .at = at});
  }
  if (size.waiting.empty()) return;
  const AuditRecord* audit = records_.audit(key, n);
  if (cell.is_svm() && audit == nullptr) {
    if (!std::exchange(size.audit_queued, true)) queue({.kind = Task::Kind::audit, .cell = index, .n = n, .at = at});
    return;
  }
  const std::size_t last = cell.spec.sizes.size() - 1;
  const bool pictured = cell.distribution->dimension() <= kLargestSnapshotDimension && !cell.is_control() &&
                        (position == 0 || position == last / 2 || position == last);
  for (const std::size_t replicate : std::exchange(size.waiting, {})) {
    queue({.cell = index,
           .n = n,
           .replicate = replicate,
           .at = at,
           .level = audit != nullptr ? audit->level : 0,
           .snapshot = pictured && replicate == 0});
  }
}

void Coordinator::queue(Task task) {
  task.bytes = fit_bytes(plan_.cells[task.cell], task.n, task.at);
  ready_.push(task);
  ++unfinished_;
  ++unfinished_by_key_[key_of(task)];
}

}  // namespace svmrates
