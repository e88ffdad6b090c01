// The tables of one cell on the page.
#include <cmath>
#include <map>

#include "svmrates/report/phrases.hpp"
#include "svmrates/report/tables/table_builder.hpp"
#include "svmrates/stats/rounding.hpp"
#include "svmrates/study/plan/laws.hpp"
#include "svmrates/study/results/lower_bound.hpp"

namespace svmrates {
namespace {

// "0.1423 ± 0.001": as many digits as the standard error supports.
std::string with_standard_error(const SizeSummary& point) {
  if (point.zero || !(point.standard_error > 0)) return fmt::format("{:.3g}", point.value);
  const double scale = std::pow(10, std::floor(std::log10(std::max(std::abs(point.value), point.standard_error))));
  const int digits = 1 + supported_decimals(point.standard_error / scale);
  return fmt::format("{:.{}g} ± {:.2g}", point.value, digits, point.standard_error);
}

}  // namespace

ReadingTable slope_table(const CellResult& cell) {
  TableBuilder table;
  for (const RateRow& row : cell.rows) {
    if (!cell.shows(row)) continue;
    const RateFit& fit = cell.fit_of(row);
    table.put("risk", row.risk);
    table.put("theorem", theorem_title(cell.cell, row.theorem));
    table.put_verdict(cell, row);
    table.put("upper half of the sizes",
              fit.upper_half ? rounded_beta(*fit.upper_half) + ' ' + rounded_interval(*fit.upper_half) : "");
    table.put_exponent("log allowance", row.log_allowance);
    table.put_exponent("minimax", cell.minimax);
    table.put_exponent("family's own", cell.cell.exponents().family_beta);
  }
  return table.finish();
}

ReadingTable size_table(const CellResult& cell) {
  TableBuilder table;
  if (!cell.cell.runs()) return {};
  for (const SizeResult& size : cell.sizes) {
    table.put_number("n", size_text(size.n));
    table.put_number("fits", size.missing() == 0
                                 ? std::to_string(size.fits.size())
                                 : fmt::format("{} of {}", size.fits.size(), size.fits.size() + size.missing()));
    for (const auto& [risk, fit] : cell.shown_curves()) {
      const auto point = std::ranges::find(fit.points, static_cast<double>(size.n), &SizeSummary::n);
      table.put_number(risk + " ± s.e.", point == fit.points.end() ? "" : with_standard_error(*point));
    }
    for (const Risk risk : cell.shown_risks()) {
      const SiteResult* site = size.site(risk);
      table.put("worst for the " + to_string(risk), site != nullptr ? cell.cell.laws->all[site->law].name : "");
    }
    const std::optional<double> ratio = ratio_to_lower_bound(size);
    table.put_number("lower bound", size.lower_bound ? fmt::format("{:.3g}", *size.lower_bound) : "");
    table.put_number("zero-one over it", ratio ? fmt::format("{:.2f}", *ratio) : "");
    const bool audited = size.audit != nullptr && !std::isnan(size.audit->change);
    table.put_number("change under tighter settings", audited ? fmt::format("{:.2f}%", 100 * size.audit->change) : "");
  }
  return table.finish();
}

ReadingTable failure_table(const CellResult& cell) {
  std::map<std::string, std::vector<const FitRecord*>> by_status;
  for (const SizeResult& size : cell.sizes) {
    for (const FitRecord* fit : size.fits) {
      if (!fit->succeeded()) by_status[fit->status].push_back(fit);
    }
  }
  TableBuilder table;
  for (const auto& [status, fits] : by_status) {
    table.put("status", status);
    table.put_number("fits", std::to_string(fits.size()));
    table.put("the first", fmt::format("n = {}, replicate {}", size_text(fits.front()->n), fits.front()->replicate));
    table.put("its message", fits.front()->detail);
  }
  return table.finish();
}

}  // namespace svmrates
