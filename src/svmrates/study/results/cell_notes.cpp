#include "svmrates/study/results/cell_notes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "svmrates/risk/excess_risk.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/results/decomposition.hpp"

namespace svmrates {
namespace {

using Notes = std::vector<std::string>;

void note_fits(const CellResult& result, Notes& notes) {
  std::vector<std::string> gaps;
  const FitRecord* failure = nullptr;
  double worst_error = 0;
  for (const SizeResult& size : result.sizes) {
    if (size.fits.size() < size.planned)
      gaps.push_back(fmt::format("{} at n = {}", size.planned - size.fits.size(), size.n));
    for (const FitRecord* fit : size.fits) {
      if (failure == nullptr && !fit->succeeded()) failure = fit;
      if (fit->succeeded()) worst_error = std::max(worst_error, fit->risk_error);
    }
  }
  if (!gaps.empty()) notes.push_back(fmt::format("Fits missing: {}.", fmt::join(gaps, ", ")));
  if (failure != nullptr) {
    notes.push_back(
        fmt::format("{} of {} fits failed and are left out of the slopes. The first (n = {}, replicate {}): {}{}{}",
                    result.failed, result.fits, failure->n, failure->replicate, failure->status,
                    failure->detail.empty() ? "." : ": ", failure->detail));
  }
  if (worst_error > RiskOptions{}.tolerance) {
    notes.push_back(
        fmt::format("The integration error of a fit reaches {:.2g}% of its excess risk.", 100 * worst_error));
  }
}

void note_numerics(const CellResult& result, const Records& records, Notes& notes) {
  for (const SizeResult& size : result.sizes) {
    if (size.audit != nullptr && !size.audit->passed) {
      notes.push_back(
          fmt::format("At n = {}, tighter solver settings moved the excess risk by {:.2g}%, over the {}% allowed.",
                      size.n, 100 * size.audit->change, 100 * kAuditTolerance));
    }
    const PopulationRecord* best = records.population(result.cell.keys.fits, size.n);
    if (result.cell.decompose && best != nullptr && !Trained::is_success(best->status)) {
      notes.push_back(fmt::format("At n = {}, the population fit failed ({}) and is left out.", size.n, best->status));
    }
  }
  if (const std::size_t below = result.cell.decompose ? fits_below_population(result, records) : 0) {
    notes.push_back(fmt::format("{} fits beat the population minimiser, so its accuracy is in doubt.", below));
  }
  if (result.calibration != nullptr && std::isnan(result.calibration->risk)) {
    notes.emplace_back("Every candidate of the calibration had a failed fit, so the constants are arbitrary.");
  } else if (result.calibration != nullptr && !result.calibration->interior) {
    notes.emplace_back("Calibration ended at the edge of its range: the risk was still falling.");
  }
  if (result.precision == PrecisionState::capped) {
    notes.emplace_back("The half-width asked for was not reached within replicates.max.");
  } else if (result.precision == PrecisionState::curvature) {
    notes.emplace_back("Stopped adding replicates: curvature, not noise, keeps the interval wide.");
  }
}

void note_assumptions(const CellResult& result, Notes& notes) {
  const Cell& cell = result.cell;
  if (!cell.is_svm()) return;
  const ModelSpec& model = cell.model;
  if (!model.kernel->positive_definite()) {
    notes.push_back(
        fmt::format("The {} kernel is not positive definite: its fits have no certificate.", model.kernel->name()));
  }
  const bool judged = std::ranges::any_of(result.rows, [](const RateRow& row) { return row.theory.has_value(); });
  if (judged && (model.kernel->name() != "gaussian" || model.offset || model.hard_margin)) {
    notes.emplace_back("The built-in theorems assume a Gaussian kernel, a soft margin and no offset.");
  }
  const PowerSchedule* power = cell.power_schedule();
  if (power == nullptr || !judged || !cell.source || !cell.source->claim.rate) return;
  if (power->overridden) notes.emplace_back("The schedule is overridden: the theorem promises nothing for it.");
  if (cell.source->claim.rate->schedule_inferred)
    notes.emplace_back("The schedule is inferred: the source states none.");
  for (const auto& erratum : cell.source->claim.rate->errata) notes.push_back("Erratum: " + erratum);
}

void note_slower(const CellResult& result, Notes& notes) {
  const auto slower = std::ranges::find(result.rows, Verdict::slower, &RateRow::verdict);
  if (slower == result.rows.end() || result.cell.is_control()) return;
  const double allowance = slower->log_allowance.value_or(0);
  notes.push_back(
      fmt::format("A slower slope over a finite range of n does not refute an asymptotic bound{}.",
                  allowance > 0 ? fmt::format(": its log factor alone can cost {:.2f} of slope here", allowance) : ""));
}

void note_chosen(const CellResult& result, Notes& notes) {
  if (!result.chosen) return;
  const auto show = [](const std::optional<Slope>& slope) {
    return slope ? fmt::format("{:.2f} [{:.2f}, {:.2f}]", slope->beta, slope->low, slope->high) : "unknown";
  };
  std::string note = fmt::format("Tuning chose lambda ~ n^-a and gamma ~ n^b with a = {} and b = {}",
                                 show(result.chosen->lambda), show(result.chosen->gamma));
  const auto& source = result.cell.source;
  if (source && source->schedule() != nullptr) {
    const auto [a, b] = *source->schedule();
    note += fmt::format("; {} has a = {:.2f} and b = {:.2f}", source->theorem, a, b);
  }
  notes.push_back(note + ".");
}

}  // namespace

std::vector<std::string> notes_on(const CellResult& result, const Records& records) {
  Notes notes;
  if (!result.cell.runs()) return notes;
  note_fits(result, notes);
  note_numerics(result, records, notes);
  note_assumptions(result, notes);
  note_slower(result, notes);
  note_chosen(result, notes);
  return notes;
}

}  // namespace svmrates
