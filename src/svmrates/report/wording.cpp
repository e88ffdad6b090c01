#include "svmrates/report/wording.hpp"

#include <fmt/ranges.h>

#include "svmrates/stats/rounding.hpp"

namespace svmrates {
namespace {

std::string to_decimals(double value, const Slope& slope, std::optional<int> decimals) {
  const std::string text = fmt::format("{:.{}f}", value, decimals.value_or(supported_decimals(slope.half_width())));
  const bool negative_zero = text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos;
  return text.substr(negative_zero ? 1 : 0);
}

}  // namespace

std::size_t cell_number(const StudyResult& result, const CellResult& cell) { return &cell - result.cells.data() + 1; }

std::string number_ranges(const std::set<std::size_t>& numbers, std::string_view dash) {
  constexpr std::size_t kShortestRange = 4;
  std::vector<std::string> parts;
  for (auto at = numbers.begin(); at != numbers.end();) {
    std::size_t length = 1;
    while (numbers.contains(*at + length)) ++length;
    if (length < kShortestRange) length = 1;
    parts.push_back(length == 1 ? std::to_string(*at) : fmt::format("{}{}{}", *at, dash, *at + length - 1));
    std::advance(at, length);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::optional<int> decimals_of(const CellResult& cell, const RateRow& row) {
  const std::optional<Slope>& slope = cell.fit_of(row).slope;
  if (!slope || !row.theory) return std::nullopt;
  return verdict_decimals(slope->low, slope->high, *row.theory, cell.cell.expectation.tolerance);
}

std::string rounded_beta(const Slope& slope, std::optional<int> decimals) {
  return to_decimals(slope.beta, slope, decimals);
}

std::string rounded_interval(const Slope& slope, std::optional<int> decimals) {
  return fmt::format("[{}, {}]", to_decimals(slope.low, slope, decimals), to_decimals(slope.high, slope, decimals));
}

bool off_schedule(const Cell& cell) {
  return cell.is_control() || (cell.schedule && cell.schedule->overridden && cell.source);
}

std::string summary_name(const Cell& cell) {
  const std::optional<double>& quantile = cell.statistic.quantile;
  return !quantile ? "mean" : *quantile == 0.5 ? "median" : fmt::format("{:g} quantile", *quantile);
}

std::string constants_origin(const Schedule& schedule) {
  const std::string factor =
      schedule.constants_factor == 1 ? "" : fmt::format(", times {:g}", schedule.constants_factor);
  if (!schedule.calibrated()) return "given" + factor;
  std::vector<std::string> found;
  for (const PowerLawValue& value : schedule.values) {
    if (!value.constant) found.push_back(value.hyperparameter.constant_symbol());
  }
  const std::string kind = found.size() == schedule.values.size() && found.size() > 1
                               ? "oracle constants"
                               : fmt::format("{} is an oracle constant", fmt::join(found, ", "));
  return fmt::format("{}, from {} samples of size {}{}", kind, schedule.pilot_replicates, schedule.pilot_size, factor);
}

std::string unfinished_warning(const StudyResult& result) {
  if (result.finished()) return "";
  return fmt::format("UNFINISHED: {} of {} fits are missing, so these numbers will change.", result.missing(),
                     result.missing() + result.fits());
}

std::string extension_warning(const StudyResult& result) {
  const std::size_t count = result.extensions.size();
  if (count == 0) return "";
  return fmt::format("The study was changed {} after its first run; extensions.csv lists how.",
                     count == 1 ? "once" : fmt::format("{} times", count));
}

}  // namespace svmrates
