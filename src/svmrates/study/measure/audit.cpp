#include "svmrates/study/measure/audit.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/study/measure/trial.hpp"

namespace svmrates {
namespace {

struct Attempt {
  bool finished = false;
  ExcessRisk risk;
};

// Both sides of a comparison use the same quadrature shifts, so most of the integration error cancels.
Attempt attempt(const Cell& cell, const Distribution& distribution, const Trained& trained, double tolerance) {
  if (!trained.function) return {};
  return {trained.status.succeeded(),
          excess_risk(distribution, *trained.function, *cell.loss, {.tolerance = tolerance / 3})};
}

double relative_change(const ExcessRisk& rough, const ExcessRisk& fine) {
  double largest = 0;
  for (const Risk risk : kRisks) {
    const double difference = std::abs(rough.of(risk).value - fine.of(risk).value);
    if (difference <= std::max(rough.resolution, fine.resolution)) continue;
    largest = std::max(largest, difference / std::max(rough.of(risk).value, fine.of(risk).value));
  }
  return largest;
}

AuditRecord climb(const Cell& cell, std::size_t n, int tightest, double tolerance,
                  const std::function<Attempt(Accuracy)>& attempt_at) {
  AuditRecord audit{.n = n};
  Attempt current = attempt_at({});
  while (true) {
    const Attempt next = attempt_at({audit.level, /*reference=*/true});
    audit.change = relative_change(current.risk, next.risk);
    audit.passed = audit.change <= tolerance;
    if (audit.passed || cell.learner->has_fixed_accuracy() || !next.finished) return audit;
    if (++audit.level == tightest) return audit;
    current = next;
  }
}

}  // namespace

bool needs_audit(const Cell& cell) { return cell.learner->tightest_level() > 0; }

AuditRecord audit_size(const Cell& cell, std::size_t law, std::size_t n, const Hyperparameters& scheduled,
                       double tolerance) {
  Trial trial(cell, {"audit", law, n});
  const Hyperparameters at = trial.choose(scheduled);
  return climb(cell, n, trial.sample().tightest_level(*cell.learner), tolerance, [&](Accuracy accuracy) {
    return attempt(cell, trial.distribution(), trial.train(at, accuracy), tolerance);
  });
}

AuditRecord audit_accuracy(const Cell& cell, const Sample& sample, const Hyperparameters& at) {
  Rng rng = cell.stream("audit learner", sample.size(), 0);
  return climb(cell, sample.size(), cell.learner->tightest_level(), kAuditTolerance, [&](Accuracy accuracy) {
    return attempt(cell, *cell.distribution, cell.learner->fit(sample, at, accuracy, rng), kAuditTolerance);
  });
}

}  // namespace svmrates
