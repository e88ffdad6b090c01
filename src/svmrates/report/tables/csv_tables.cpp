#include "svmrates/report/tables/csv_tables.hpp"

#include <fmt/format.h>

#include "svmrates/report/phrases.hpp"
#include "svmrates/report/schedules.hpp"
#include "svmrates/report/tables/csv_writer.hpp"
#include "svmrates/report/wording.hpp"
#include "svmrates/study/plan/laws.hpp"
#include "svmrates/study/results/lower_bound.hpp"

namespace svmrates {
namespace {

// Every table of cells has these columns before and after its own. Those of later releases come last, so that no
// column ever moves.
CsvWriter cell_table(std::string_view columns, std::string_view later) {
  return CsvWriter(fmt::format("family,dimension,alpha,kappa,loss,schedule,{},missing,cell,seed,settings,learner,{}",
                               columns, later));
}

// The hyperparameters that have no standing column.
std::vector<std::string> further_hyperparameters(const StudyResult& result) {
  Hyperparameters all;
  for (const Hyperparameter& one : hyperparameters_in(result)) all.set(one.name, 1);
  std::vector<std::string> names;
  names.reserve(all.others.size());
  for (const auto& [name, value] : all.others) names.push_back(name);
  return names;
}

// Writes the columns that a cell has on each of its rows.
class CellColumns {
 public:
  CellColumns(CsvWriter& csv, const StudyResult& result, const CellResult& cell)
      : csv_(csv),
        cell_(cell.cell),
        missing_(cell.missing),
        number_(cell_number(result, cell)),
        known_(cell_.exponents()),
        family_(cell_.family()),
        schedule_(cell_.schedule_name()),
        learner_(cell_.learner_name()) {}

  CsvWriter& start_row() {
    return csv_ << family_ << static_cast<std::size_t>(cell_.distribution->dimension()) << known_.alpha << known_.kappa
                << cell_.loss->name() << schedule_;
  }

  // What follows are the table's later columns.
  CsvWriter& end_own_columns() {
    return csv_ << missing_ << number_ << static_cast<std::size_t>(cell_.seed) << cell_.settings << learner_;
  }

 private:
  CsvWriter& csv_;
  const Cell& cell_;
  std::size_t missing_;
  std::size_t number_;
  Exponents known_;
  std::string family_;
  std::string schedule_;
  std::string learner_;
};

template <class Whole>
double part_of(const std::optional<Whole>& whole, double Whole::*part) {
  return whole ? (*whole).*part : kNaN;
}

CsvWriter& operator<<(CsvWriter& csv, const std::optional<Slope>& slope) {
  return csv << part_of(slope, &Slope::beta) << part_of(slope, &Slope::low) << part_of(slope, &Slope::high);
}

}  // namespace

std::string fits_csv(const StudyResult& result) {
  const std::string own =
      "n,replicate,lambda,gamma,excess_zero_one,excess_surrogate,excess_clipped,risk_error,gap,status,seconds,norm,"
      "detail";
  const std::vector<std::string> further = further_hyperparameters(result);
  const std::string taken = "," + cell_table(own, "scale,worst,").take();
  std::string later = "scale,worst";
  for (const std::string& name : further) {
    later += (taken.find(fmt::format(",{},", name)) == std::string::npos ? "," : ",learner.") + name;
  }
  CsvWriter csv = cell_table(own, later);
  for (const CellResult& cell : result.cells) {
    CellColumns columns(csv, result, cell);
    const auto write = [&](const FitRecord& fit, const Law& law) {
      columns.start_row() << fit.n << fit.replicate << fit.at.lambda << fit.at.gamma << fit.excess_zero_one
                          << fit.excess_surrogate << fit.excess_clipped << fit.risk_error << fit.gap << fit.status
                          << fit.seconds << fit.norm << fit.detail;
      columns.end_own_columns() << law.value << law.name;
      for (const std::string& name : further) csv << fit.at[name];
      csv.end_row();
    };
    for (const SizeResult& size : cell.sizes) {
      for (const SiteResult& site : size.sites) {
        for (const FitRecord* fit : site.fits) write(*fit, cell.cell.laws->all[site.law]);
      }
    }
  }
  return csv.take();
}

std::string points_csv(const StudyResult& result) {
  CsvWriter csv = cell_table(
      "risk,n,replicates,mean,standard_error,local_slope,local_slope_error,summary,planned,solver_level,audit_change",
      "scale,worst,lower_bound,ratio_to_lower_bound");
  for (const CellResult& cell : result.cells) {
    CellColumns columns(csv, result, cell);
    for (const RiskCurve& curve : cell.curves) {
      const Risk risk = &curve == &cell.curve(Risk::zero_one) ? Risk::zero_one : Risk::surrogate;
      for (const SizeSummary& point : curve.fit.points) {
        const SizeResult& size = *std::ranges::find(cell.sizes, static_cast<std::size_t>(point.n), &SizeResult::n);
        const AuditRecord* audit = size.site(risk)->audit;
        const Law& law = cell.cell.laws->all[size.site(risk)->law];
        columns.start_row() << curve.risk << size.n << point.replicates << point.value << point.standard_error
                            << part_of(point.local_slope, &Estimate::value)
                            << part_of(point.local_slope, &Estimate::error)
                            << to_string(cell.cell.spec.general.at("summary")) << size.planned
                            << (audit != nullptr ? audit->level : kNaN) << (audit != nullptr ? audit->change : kNaN);
        const bool bounded = risk == Risk::zero_one;
        columns.end_own_columns() << law.value << law.name << (bounded ? size.lower_bound : std::nullopt)
                                  << (bounded ? ratio_to_lower_bound(size) : std::nullopt);
        csv.end_row();
      }
    }
  }
  return csv.take();
}

std::string rates_csv(const StudyResult& result) {
  const std::vector<std::string> further = further_hyperparameters(result);
  std::string later = "s";
  for (const std::string& name : further) later += fmt::format(",{0}_exponent,{0}_constant", name);
  CsvWriter csv = cell_table(
      "risk,theory,beta,low,high,verdict,theorem,family_beta,minimax,log_allowance,beta_upper_half,n_min,n_max,fits,"
      "failed,monte_carlo_half_width,vanishes_from,exponential_r,lambda_exponent,gamma_exponent,"
      "lambda_constant,gamma_constant,summary,note",
      later);
  for (const CellResult& cell : result.cells) {
    CellColumns columns(csv, result, cell);
    for (const RateRow& row : cell.rows) {
      const RateFit& fit = cell.fit_of(row);
      columns.start_row() << row.risk << row.theory << fit.slope << row.verdict_name() << row.theorem
                          << cell.cell.exponents().family_beta << cell.minimax << row.log_allowance
                          << part_of(fit.upper_half, &Slope::beta) << cell.sizes.front().n << cell.sizes.back().n
                          << cell.fits << cell.failed << part_of(fit.slope, &Slope::monte_carlo_half_width)
                          << fit.vanishes_from << part_of(fit.faster_than_power, &ExponentialDecay::r)
                          << exponent_of(cell, "lambda") << exponent_of(cell, "gamma") << constant_of(cell, "lambda")
                          << constant_of(cell, "gamma") << to_string(cell.cell.spec.general.at("summary"))
                          << std::string(cell.missing > 0 ? "unfinished; " : "") + (cell.stale ? "stale; " : "") +
                                 row.note;
      columns.end_own_columns() << smoothness_used(cell.cell, row.theorem);
      for (const std::string& name : further) csv << exponent_of(cell, name) << constant_of(cell, name);
      csv.end_row();
    }
  }
  return csv.take();
}

std::string pairs_csv(const StudyResult& result) {
  CsvWriter csv("first_cell,second_cell,first,second,risk,difference,low,high,missing");
  for (const auto& [first, second, risk, difference] : result.pairs) {
    csv << first + 1 << second + 1 << result.cells[first].cell.label << result.cells[second].cell.label << risk
        << std::optional(difference) << result.cells[first].missing + result.cells[second].missing;
    csv.end_row();
  }
  return csv.take();
}

std::string extensions_csv(const StudyResult& result) {
  CsvWriter csv("time,change");
  for (const auto& [time, changes] : result.extensions) {
    for (const std::string& change : changes) (csv << time << change).end_row();
  }
  return csv.take();
}

}  // namespace svmrates
