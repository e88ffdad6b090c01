#include "svmrates/study/results/gate.hpp"

#include <algorithm>

#include "svmrates/core/error.hpp"
#include "svmrates/study/results/cell_results.hpp"
#include "svmrates/study/results/pairs.hpp"

namespace svmrates {
namespace {

bool is_measured(const Cell& cell) { return cell.runs() && !cell.is_control(); }

// Among the baseline's cells on the same samples: the one with the same label, or else the only one.
const CellResult& counterpart(const Cell& cell, const StudyResult& baseline) {
  std::vector<const CellResult*> candidates;
  for (const CellResult& other : baseline.cells) {
    if (!is_measured(other.cell) || !share_samples(cell, other.cell)) continue;
    if (other.cell.label == cell.label) return other;
    candidates.push_back(&other);
  }
  if (candidates.size() != 1) {
    throw InputError(
        "--baseline must have one cell with the seed and the distribution of \"{}\", or one of the same name, got {}",
        cell.label, candidates.size());
  }
  return *candidates.front();
}

// A baseline that vanishes has no slope to pair with, and only vanishing is as good.
std::optional<std::string> shortfall(const CellResult& now, const CellResult& then, std::size_t curve, double margin) {
  const std::string& risk = now.curves[curve].risk;
  if (now.curves[curve].fit.vanishes_from) return std::nullopt;
  if (then.curves[curve].fit.vanishes_from) return "the baseline's excess risk vanishes, and this does not";
  const auto difference = slope_difference(now, then, risk);
  if (!difference) return "there is no paired slope to set beside the baseline's";
  if (difference->high >= -margin) return std::nullopt;
  return fmt::format("beta is below the baseline's by {:.3f} [{:.3f}, {:.3f}]", -difference->beta, -difference->high,
                     -difference->low);
}

}  // namespace

bool has_gated_row(const Plan& plan) {
  return std::ranges::any_of(plan.cells,
                             [](const Cell& cell) { return std::ranges::any_of(planned_rows(cell), &RateRow::gated); });
}

std::vector<std::string> unmet_expectations(const StudyResult& result) {
  std::vector<std::string> findings;
  for (const CellResult& cell : result.cells) {
    const bool tight = cell.cell.expectation.tight;
    for (const RateRow& row : cell.rows) {
      if (!row.gated || (tight ? row.verdict == Verdict::tight : is_at_least(*row.verdict))) continue;
      findings.push_back(fmt::format("{}: the {} rate is {} against {}, expected {}", cell.cell.label, row.risk,
                                     row.verdict_name(), row.theorem, tight ? "tight" : "at-least"));
    }
  }
  return findings;
}

void require_baseline_for(const Plan& plan, const StudyResult& baseline) {
  for (const Cell& cell : plan.cells) {
    if (!is_measured(cell)) continue;
    const auto shared = std::ranges::count_if(counterpart(cell, baseline).sizes, [&](const SizeResult& size) {
      return !size.fits.empty() && std::ranges::binary_search(cell.spec.sizes, size.n);
    });
    if (shared < 3) throw InputError("--baseline must share at least 3 sizes with \"{}\", got {}", cell.label, shared);
  }
}

std::vector<std::string> worse_than_baseline(const StudyResult& result, const StudyResult& baseline, double margin) {
  std::vector<std::string> findings;
  for (const CellResult& now : result.cells) {
    if (!is_measured(now.cell)) continue;
    const CellResult& then = counterpart(now.cell, baseline);
    for (const std::size_t curve : {0, 1}) {
      const std::string& risk = now.curves[curve].risk;
      if (now.cell.expectation.risk.value_or(risk) != risk || !comparable(now.cell, then.cell, risk)) continue;
      if (const auto finding = shortfall(now, then, curve, margin)) {
        findings.push_back(fmt::format("{}, {} risk: {}", now.cell.label, risk, *finding));
      }
    }
  }
  return findings;
}

}  // namespace svmrates
