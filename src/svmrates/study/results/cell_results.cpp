#include "svmrates/study/results/cell_results.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "svmrates/study/measure/calibration.hpp"
#include "svmrates/study/results/cell_notes.hpp"
#include "svmrates/study/results/decomposition.hpp"
#include "svmrates/study/results/series.hpp"

namespace svmrates {
namespace {

enum CurveIndex : std::size_t { kZeroOneCurve, kSurrogateCurve, kOtherSurrogateCurve };

RateRow planned_row(const Cell& cell, const Comparison& comparison, bool zero_one) {
  const std::optional<Rate>& rate = comparison.claim.rate;
  RateRow row{.risk = zero_one ? "zero-one" : "surrogate", .theorem = comparison.theorem};
  if (!zero_one)
    row.curve = surrogate_of(comparison.claim) == surrogate_of(cell) ? kSurrogateCurve : kOtherSurrogateCurve;
  if (!cell.runs()) {
    row.note = cell.obstacle;
  } else if (!rate) {
    row.note = comparison.theorem.empty() ? "no theorem to compare with"
                                          : fmt::format("{}: {}", comparison.theorem, comparison.claim.obstacle);
  } else if (zero_one ? !rate->bounds_zero_one : rate->risk == BoundedRisk::zero_one) {
    row.note = fmt::format("{} bounds only the {} risk", comparison.theorem, to_string(rate->risk));
  } else {
    row.theory = rate->beta;
    row.log_allowance = log_allowance(rate->log_power, static_cast<double>(cell.spec.sizes.front()),
                                      static_cast<double>(cell.spec.sizes.back()));
    row.gated = rate->upper_bound && !cell.is_control() && cell.expectation.risk.value_or(row.risk) == row.risk;
  }
  return row;
}

void collect_fits(CellResult& result, const Records& records, std::span<const std::size_t> counts) {
  const Cell& cell = result.cell;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const std::size_t n = cell.spec.sizes[i];
    SizeResult size{.n = n, .planned = counts[i], .audit = records.audit(cell.keys.fits, n)};
    for (const auto& [replicate, fit] : records.fits(cell.keys.fits, n)) {
      if (replicate >= size.planned) break;
      size.fits.push_back(&fit);
      result.failed += fit.succeeded() ? 0 : 1;
    }
    result.fits += size.fits.size();
    result.missing += size.planned - size.fits.size();
    if (cell.decompose && cell.runs() && records.population(cell.keys.fits, n) == nullptr) ++result.missing;
    result.sizes.push_back(std::move(size));
  }
}

void fit_curves(CellResult& result, const Records& records, std::span<const std::size_t> counts) {
  const Cell& cell = result.cell;
  const auto add = [&](const char* risk, Excess excess) {
    result.curves.push_back({risk, fit_rate(excess_series(cell, records, counts, excess), cell.statistic)});
  };
  add("zero-one", &FitRecord::excess_zero_one);
  add("surrogate", surrogate_of(cell));
  if (std::ranges::count(result.rows, kOtherSurrogateCurve, &RateRow::curve) > 0) {
    const bool clipped = surrogate_of(cell) != &FitRecord::excess_clipped;
    add(clipped ? "surrogate-clipped" : "surrogate-unclipped",
        clipped ? &FitRecord::excess_clipped : &FitRecord::excess_surrogate);
  }
  if (!cell.decompose || !cell.runs()) return;
  for (RiskCurve& curve : decomposition_curves(result, records)) {
    result.rows.push_back({.risk = curve.risk, .curve = result.curves.size()});
    result.curves.push_back(std::move(curve));
  }
}

// The values G (1 + log(x / G)) have the geometric mean G of the x as their mean, and its standard error too.
std::optional<Slope> decay_of_geometric_mean(const CellResult& result, double (*quantity)(const FitRecord&)) {
  std::vector<Replicates> series;
  for (const SizeResult& size : result.sizes) {
    std::vector<double> logs;
    for (const FitRecord* fit : size.fits) {
      if (fit->succeeded()) logs.push_back(std::log(quantity(*fit)));
    }
    double centre = 0;
    for (const double value : logs) centre += value / static_cast<double>(logs.size());
    for (double& value : logs) value = std::exp(centre) * (1 + value - centre);
    series.push_back({static_cast<double>(size.n), logs});
  }
  return fit_rate(series).slope;
}

std::string describe_decay(const RateFit& fit) {
  std::vector<std::string> parts;
  if (fit.vanishes_from) {
    parts.push_back(fmt::format("zero from n = {:.0f}", *fit.vanishes_from));
  } else if (!fit.slope) {
    parts.push_back(fit.no_slope);
  }
  if (const auto& decay = fit.faster_than_power) {
    parts.push_back(fmt::format("faster than any power: exp(-{:.3g} n^r) with r = {:.2f} [{:.2f}, {:.2f}]", decay->c,
                                decay->r, decay->r_low, decay->r_high));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

std::vector<RateRow> planned_rows(const Cell& cell) {
  std::vector<RateRow> rows;
  for (const Comparison& comparison : cell.comparisons.empty() ? std::vector<Comparison>(1) : cell.comparisons) {
    for (const bool zero_one : {true, false}) rows.push_back(planned_row(cell, comparison, zero_one));
  }
  return rows;
}

CellResult analyse_cell(Cell planned, const Records& records) {
  CellResult result{.cell = std::move(planned)};
  const Cell& cell = result.cell;
  const Wanted wanted = wanted_replicates(cell, records);
  result.constants = schedule_constants(cell, records);
  if (cell.runs()) result.calibration = records.calibration(cell.keys.calibration);
  result.precision = wanted.precision;
  result.rows = planned_rows(cell);
  if (const auto line = find_theorem("minimax")->at(cell.point).rate) result.minimax = line->beta;
  collect_fits(result, records, wanted.counts);
  fit_curves(result, records, wanted.counts);
  for (RateRow& row : result.rows) {
    if (row.theory) row.verdict = judge(result.fit_of(row), *row.theory, cell.expectation.tolerance);
    const std::string decay = cell.runs() ? describe_decay(result.fit_of(row)) : "";
    row.note += (row.note.empty() || decay.empty() ? "" : "; ") + decay;
  }
  if (std::holds_alternative<Tuning>(cell.method)) {
    result.chosen = {decay_of_geometric_mean(result, [](const FitRecord& fit) { return fit.at.lambda; }),
                     decay_of_geometric_mean(result, [](const FitRecord& fit) { return 1 / fit.at.gamma; })};
  }
  result.notes = notes_on(result, records);
  return result;
}

}  // namespace svmrates
