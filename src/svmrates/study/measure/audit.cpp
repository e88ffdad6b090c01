#include "svmrates/study/measure/audit.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/risk/excess_risk.hpp"

namespace svmrates {
namespace {

struct Attempt {
  bool finished = false;
  ExcessRisk risk;
};

// Both sides of a comparison use the same quadrature shifts, so most of the integration error cancels.
Attempt attempt(const Cell& cell, const Sample& sample, Hyperparameters at, const FitOptions& options) {
  const Trained trained = train_svm(sample, cell.model, at, options);
  if (!trained.function) return {};
  return {Trained::is_success(trained.status),
          excess_risk(*cell.distribution, *trained.function, *cell.model.loss, {.tolerance = kAuditTolerance / 3})};
}

double relative_change(const ExcessRisk& rough, const ExcessRisk& fine) {
  const double resolution = std::max(rough.resolution, fine.resolution);
  const auto change = [&](const Estimate& a, const Estimate& b) {
    const double difference = std::abs(a.value - b.value);
    return difference <= resolution ? 0.0 : difference / std::max(a.value, b.value);
  };
  return std::max({change(rough.zero_one, fine.zero_one), change(rough.surrogate, fine.surrogate),
                   change(rough.clipped, fine.clipped)});
}

}  // namespace

AuditRecord audit_accuracy(const Cell& cell, const Sample& sample, Hyperparameters at) {
  const int dimension = sample.dimension();
  AuditRecord audit{.n = sample.size()};
  Attempt current = attempt(cell, sample, at, cell.solver.at_level(0, dimension));
  while (true) {
    FitOptions tighter = options_at_level(cell.solver.fixed() ? kTightestLevel : audit.level + 1, dimension);
    tighter.max_iterations = cell.solver.max_iterations;
    tighter.grid_shift = audit.level % 2 == 0 ? 0.5 : 0;
    const Attempt next = attempt(cell, sample, at, tighter);
    audit.change = relative_change(current.risk, next.risk);
    audit.passed = audit.change <= kAuditTolerance;
    if (audit.passed || cell.solver.fixed() || !next.finished) return audit;
    if (++audit.level == kTightestLevel) return audit;
    current = next;
  }
}

}  // namespace svmrates
