#include "svmrates/report/tables/csv_tables.hpp"

#include <fmt/format.h>

#include "svmrates/report/tables/csv_writer.hpp"
#include "svmrates/report/wording.hpp"

namespace svmrates {
namespace {

// Every table of cells starts with these columns and ends with `missing`, `cell`, `seed` and `settings`.
CsvWriter cell_table(std::string_view columns) {
  return CsvWriter(fmt::format("family,dimension,alpha,kappa,loss,schedule,{},missing,cell,seed,settings", columns));
}

// Writes the columns that a cell has on each of its rows.
class CellColumns {
 public:
  CellColumns(CsvWriter& csv, const StudyResult& result, const CellResult& cell)
      : csv_(csv),
        cell_(cell.cell),
        missing_(cell.missing),
        number_(cell_number(result, cell)),
        known_(cell_.distribution->exponents()),
        family_(cell_.family()),
        schedule_(cell_.schedule_name()) {}

  CsvWriter& start_row() {
    return csv_ << family_ << static_cast<std::size_t>(cell_.distribution->dimension()) << known_.alpha << known_.kappa
                << cell_.model.loss->name() << schedule_;
  }

  void end_row() { (csv_ << missing_ << number_ << static_cast<std::size_t>(cell_.seed) << cell_.settings).end_row(); }

 private:
  CsvWriter& csv_;
  const Cell& cell_;
  std::size_t missing_;
  std::size_t number_;
  Exponents known_;
  std::string family_;
  std::string schedule_;
};

template <class Whole>
double part_of(const std::optional<Whole>& whole, double Whole::*part) {
  return whole ? (*whole).*part : kNaN;
}

CsvWriter& operator<<(CsvWriter& csv, const std::optional<Slope>& slope) {
  return csv << part_of(slope, &Slope::beta) << part_of(slope, &Slope::low) << part_of(slope, &Slope::high);
}

void write_schedule_columns(CsvWriter& csv, const CellResult& cell) {
  const PowerSchedule* power = cell.cell.power_schedule();
  if (power != nullptr && cell.cell.runs()) {
    csv << power->exponents.lambda_exponent << power->exponents.gamma_exponent;
  } else {
    const ChosenExponents chosen = cell.chosen.value_or(ChosenExponents{});
    csv << part_of(chosen.lambda, &Slope::beta) << part_of(chosen.gamma, &Slope::beta);
  }
  csv << part_of(cell.constants, &Hyperparameters::lambda) << part_of(cell.constants, &Hyperparameters::gamma);
}

}  // namespace

std::string fits_csv(const StudyResult& result) {
  CsvWriter csv = cell_table(
      "n,replicate,lambda,gamma,excess_zero_one,excess_surrogate,excess_clipped,risk_error,gap,status,seconds,norm,"
      "detail");
  for (const CellResult& cell : result.cells) {
    CellColumns columns(csv, result, cell);
    for (const SizeResult& size : cell.sizes) {
      for (const FitRecord* fit : size.fits) {
        columns.start_row() << fit->n << fit->replicate << fit->at.lambda << fit->at.gamma << fit->excess_zero_one
                            << fit->excess_surrogate << fit->excess_clipped << fit->risk_error << fit->gap
                            << fit->status << fit->seconds << fit->norm << fit->detail;
        columns.end_row();
      }
    }
  }
  return csv.take();
}

std::string points_csv(const StudyResult& result) {
  CsvWriter csv = cell_table(
      "risk,n,replicates,mean,standard_error,local_slope,local_slope_error,summary,planned,solver_level,audit_change");
  for (const CellResult& cell : result.cells) {
    CellColumns columns(csv, result, cell);
    for (const auto& [risk, fit] : cell.curves) {
      for (const SizeSummary& point : fit.points) {
        const SizeResult& size = *std::ranges::find(cell.sizes, static_cast<std::size_t>(point.n), &SizeResult::n);
        const bool audited = size.audit != nullptr;
        columns.start_row() << risk << size.n << point.replicates << point.value << point.standard_error
                            << part_of(point.local_slope, &Estimate::value)
                            << part_of(point.local_slope, &Estimate::error)
                            << to_string(cell.cell.spec.general.at("summary")) << size.planned
                            << (audited ? size.audit->level : kNaN) << (audited ? size.audit->change : kNaN);
        columns.end_row();
      }
    }
  }
  return csv.take();
}

std::string rates_csv(const StudyResult& result) {
  CsvWriter csv = cell_table(
      "risk,theory,beta,low,high,verdict,theorem,family_beta,minimax,log_allowance,beta_upper_half,n_min,n_max,fits,"
      "failed,monte_carlo_half_width,vanishes_from,exponential_r,lambda_exponent,gamma_exponent,"
      "lambda_constant,gamma_constant,summary,note");
  for (const CellResult& cell : result.cells) {
    CellColumns columns(csv, result, cell);
    for (const RateRow& row : cell.rows) {
      const RateFit& fit = cell.fit_of(row);
      columns.start_row() << row.risk << row.theory << fit.slope << row.verdict_name() << row.theorem
                          << cell.cell.distribution->exponents().family_beta << cell.minimax << row.log_allowance
                          << part_of(fit.upper_half, &Slope::beta) << cell.sizes.front().n << cell.sizes.back().n
                          << cell.fits << cell.failed << part_of(fit.slope, &Slope::monte_carlo_half_width)
                          << fit.vanishes_from << part_of(fit.faster_than_power, &ExponentialDecay::r);
      write_schedule_columns(csv, cell);
      csv << to_string(cell.cell.spec.general.at("summary")) << (cell.missing > 0 ? "unfinished; " : "") + row.note;
      columns.end_row();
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
