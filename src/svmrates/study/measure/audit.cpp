#include "svmrates/study/measure/audit.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "svmrates/core/error.hpp"
#include "svmrates/counts/counted_sample.hpp"
#include "svmrates/study/measure/trial.hpp"

namespace svmrates {
namespace {

// Finer bins show more of a sample's noise. On a single boundary that moves one sample's 0-1 risk either way, by far
// more than it moves the mean. So under counts, a change in that risk alone is judged on several samples, and passes
// if it is within their noise and that noise is small.
constexpr std::size_t kCountedAuditSamples = 8;
constexpr double kLargestAuditNoise = 0.05;

struct Attempt {
  bool finished = false;
  ExcessRisk risk;
};
using Attempter = std::function<Attempt(std::size_t sample, Accuracy accuracy)>;

// Both sides of a comparison use the same quadrature shifts, so most of the integration error cancels.
Attempt attempt(const Cell& cell, const Distribution& distribution, const Trained& trained, double tolerance) {
  if (!trained.function) return {};
  const RiskOptions options{.tolerance = tolerance / 3, .surrogate = cell.has_loss};
  return {trained.status.succeeded(), excess_risk(distribution, *trained.function, *cell.loss, options)};
}

// Of the sum over the samples, with the standard error of that share.
Estimate relative_change(std::span<const Attempt> rough, std::span<const Attempt> fine, Risk risk) {
  const auto count = static_cast<double>(fine.size());
  double rough_sum = 0;
  double fine_sum = 0;
  double squares = 0;
  double resolution = 0;
  for (std::size_t i = 0; i < fine.size(); ++i) {
    rough_sum += rough[i].risk.of(risk).value;
    fine_sum += fine[i].risk.of(risk).value;
    squares += std::pow(rough[i].risk.of(risk).value - fine[i].risk.of(risk).value, 2);
    resolution += std::max(rough[i].risk.resolution, fine[i].risk.resolution);
  }
  const double difference = std::abs(rough_sum - fine_sum);
  if (difference <= resolution) return {};
  const double larger = std::max(rough_sum, fine_sum);
  return {difference / larger, std::sqrt((count * squares - difference * difference) / (count - 1)) / larger};
}

// A lattice's counts are exact.
int tightest_level(const Cell& cell) {
  if (cell.sampling == Sampling::points) return cell.learner->tightest_level();
  return cell.learner->blur(cell.learner->typical({}))->lattice ? 0 : kFinestBinningLevel;
}

AuditRecord climb(const Cell& cell, std::size_t n, double tolerance, const Attempter& attempt_at) {
  const bool counted = cell.sampling == Sampling::counts;
  AuditRecord audit{.n = n};
  std::vector<Attempt> rough;
  while (true) {
    std::vector<Attempt> fine;
    Estimate zero_one;
    double surrogate = 0;
    do {
      if (rough.size() == fine.size()) rough.push_back(attempt_at(fine.size(), {audit.level}));
      fine.push_back(attempt_at(fine.size(), {audit.level, /*reference=*/true}));
      zero_one = relative_change(rough, fine, Risk::zero_one);
      if (cell.has_loss) {
        surrogate = std::max(relative_change(rough, fine, Risk::surrogate).value,
                             relative_change(rough, fine, Risk::clipped_surrogate).value);
      }
    } while (counted && fine.size() < kCountedAuditSamples && zero_one.value > tolerance && surrogate <= tolerance);
    const bool is_noise = fine.size() == kCountedAuditSamples && zero_one.value <= 2 * zero_one.error &&
                          zero_one.error <= kLargestAuditNoise;
    audit.change = std::max(zero_one.value, surrogate);
    audit.passed =
        surrogate <= tolerance && (zero_one.value <= tolerance || is_noise) && (!counted || rough.front().finished);
    if (audit.passed || cell.learner->has_fixed_accuracy() || !std::ranges::all_of(fine, &Attempt::finished))
      return audit;
    if (++audit.level == tightest_level(cell)) return audit;
    rough = std::move(fine);
  }
}

}  // namespace

bool needs_audit(const Cell& cell) { return tightest_level(cell) > 0; }

AuditRecord audit_size(const Cell& cell, std::size_t law, std::size_t n, const Hyperparameters& scheduled,
                       double tolerance) {
  std::deque<Trial> trials;
  std::vector<Hyperparameters> chosen;
  return climb(cell, n, tolerance, [&](std::size_t sample, Accuracy accuracy) {
    if (sample == trials.size())
      chosen.push_back(trials.emplace_back(cell, TrialKey{"audit", law, n, sample}).choose(scheduled));
    try {
      return attempt(cell, trials[sample].distribution(), trials[sample].train(chosen[sample], accuracy), tolerance);
    } catch (const InputError&) {
      if (cell.sampling == Sampling::points) throw;
      return Attempt{};  // too many rows
    }
  });
}

AuditRecord audit_accuracy(const Cell& cell, const Sample& sample, const Hyperparameters& at) {
  Rng rng = cell.stream("audit learner", sample.size(), 0);
  return climb(cell, sample.size(), kAuditTolerance, [&](std::size_t /*sample*/, Accuracy accuracy) {
    return attempt(cell, *cell.distribution, cell.learner->fit(sample, at, accuracy, rng), kAuditTolerance);
  });
}

}  // namespace svmrates
