#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "svmrates/cli/command.hpp"
#include "svmrates/cli/data_options.hpp"
#include "svmrates/core/error.hpp"
#include "svmrates/core/files.hpp"
#include "svmrates/core/limits.hpp"
#include "svmrates/io/data/error_table.hpp"
#include "svmrates/stats/verdict.hpp"

namespace svmrates::cli {
namespace {

struct SlopeArguments {
  std::string path;
  ErrorColumns columns;
  std::string format;
  Values values;
};

nlohmann::ordered_json slope_fields(const std::optional<Slope>& found) {
  const Slope slope = found.value_or(Slope{kNaN, kNaN, kNaN, kNaN, kNaN, kNaN});
  return {{"beta", slope.beta},
          {"low", slope.low},
          {"high", slope.high},
          {"intercept", slope.intercept},
          {"monte_carlo_half_width", slope.monte_carlo_half_width},
          {"widening", slope.widening},
          {"curved", slope.curved}};
}

nlohmann::ordered_json slope_document(const RateFit& fit, Statistic statistic, std::optional<Verdict> verdict) {
  nlohmann::ordered_json document = slope_fields(fit.slope);
  if (verdict) document["verdict"] = to_string(*verdict);
  if (statistic.quantile) document["quantile"] = *statistic.quantile;
  if (fit.upper_half) document["upper_half"] = slope_fields(fit.upper_half);
  if (fit.vanishes_from) document["vanishes_from"] = *fit.vanishes_from;
  if (!fit.slope) document["no_slope"] = fit.no_slope;
  if (const auto& decay = fit.faster_than_power) {
    document["faster_than_power"] = {{"log_constant", decay->log_constant},
                                     {"c", decay->c},
                                     {"r", decay->r},
                                     {"r_low", decay->r_low},
                                     {"r_high", decay->r_high}};
  }
  for (const SizeSummary& point : fit.points) {
    const Estimate local = point.local_slope.value_or(Estimate{kNaN, kNaN});
    document["points"].push_back({{"n", point.n},
                                  {"replicates", point.replicates},
                                  {statistic.quantile ? "quantile" : "mean", point.value},
                                  {"standard_error", point.standard_error},
                                  {"local_slope", local.value},
                                  {"local_slope_error", local.error}});
  }
  return document;
}

void print_slope_points(const RateFit& fit, Statistic statistic) {
  constexpr std::string_view kRow = "{:>10}  {:>10}  {:>13}  {:>14}  {:>17}\n";
  fmt::print(kRow, "n", "replicates", statistic.quantile ? fmt::format("{} quantile", *statistic.quantile) : "mean",
             "standard error", "local slope");
  for (const SizeSummary& point : fit.points) {
    const auto& local = point.local_slope;
    std::string slope = local ? fmt::format("{:.3f}", local->value) : "-";
    if (local && !std::isnan(local->error)) slope += fmt::format(" ± {:.3f}", local->error);
    fmt::print(kRow, point.n, point.replicates, fmt::format("{:.4g}", point.value),
               point.replicates > 1 ? fmt::format("{:.2g}", point.standard_error) : "-", slope);
  }
}

void print_slope_findings(const RateFit& fit) {
  if (const auto& slope = fit.slope) {
    fmt::print("\nbeta        {}\n", with_interval(slope->beta, slope->low, slope->high));
    if (const auto& upper = fit.upper_half)
      fmt::print("upper half  {}\n", with_interval(upper->beta, upper->low, upper->high));
    if (std::isnan(slope->monte_carlo_half_width)) {
      fmt::print("The interval comes from the residuals, since replicates do not show the noise at every size.\n");
    }
    if (slope->curved)
      fmt::print("The points are not on a line, which makes the interval {:.1f} times wider.\n", slope->widening);
  } else {
    fmt::print("\nNo slope: {}.\n", fit.no_slope);
  }
  if (const auto& decay = fit.faster_than_power) {
    fmt::print("The error falls faster than any power, like exp(-c n^r) with c = {:.3g} and r = {}.\n", decay->c,
               with_interval(decay->r, decay->r_low, decay->r_high));
  }
}

ExitStatus run_slope(const SlopeArguments& arguments) {
  Parameters parameters("--", arguments.values);
  const Statistic statistic{parameters.optional_number("quantile", Range::open(0, 1))};
  const auto beta = parameters.optional_number("beta", Range::finite());
  const double tolerance = parameters.number("tolerance", Range::non_negative(), 0.05);
  const double resolution = parameters.number("resolution", Range::non_negative(), 0);

  const std::string text = read_file(arguments.path == "-" ? "/dev/stdin" : arguments.path, limits::kDataBytes);
  ErrorTable table = parse_error_table({arguments.path, text}, arguments.columns);
  for (Replicates& size : table.sizes) size.resolution = resolution;
  if (!table.ignored_columns.empty()) {
    fmt::print(stderr, "Rows with the same n count as replicates, whatever they hold in {}.\n", table.ignored_columns);
  }
  const RateFit fit = fit_rate(table.sizes, statistic);
  if (!fit.slope && !fit.vanishes_from) throw InputError("{}: {}", arguments.path, fit.no_slope);

  const auto verdict =
      beta || fit.vanishes_from ? std::optional(judge(fit, beta.value_or(0), tolerance)) : std::nullopt;
  if (arguments.format == "json") {
    fmt::print("{}\n", slope_document(fit, statistic, verdict).dump(2));
    return kDone;
  }
  print_slope_points(fit, statistic);
  print_slope_findings(fit);
  if (beta && verdict) fmt::print("Verdict against beta = {} ± {}: {}\n", *beta, tolerance, to_string(*verdict));
  return kDone;
}

Action declare_slope(CLI::App& app) {
  const auto arguments = std::make_shared<SlopeArguments>();
  app.add_option("TABLE", arguments->path,
                 "A table with columns n and error, or - for stdin; repeated n are replicates")
      ->required();
  app.add_option("--n-column", arguments->columns.n, "Name or number of the column of sizes")->capture_default_str();
  app.add_option("--error-column", arguments->columns.error, "Name or number of the column of errors")
      ->capture_default_str();
  add_number_option(app, arguments->values, "quantile", "Follow this quantile and not the mean; 0.5 is the median");
  CLI::Option* beta = add_number_option(app, arguments->values, "beta", "The exponent against which to give a verdict");
  add_number_option(app, arguments->values, "tolerance", "Tolerance of the verdict (default 0.05)")->needs(beta);
  add_number_option(app, arguments->values, "resolution", "An error at or below this counts as zero (default 0)");
  add_format_option(app, arguments->format);
  return [arguments] { return run_slope(*arguments); };
}

const Command kSlopeCommand{"slope", "Measure the rate in a table of errors against sample sizes",
                            "svmrates slope errors.csv --beta 0.5", declare_slope};

}  // namespace
}  // namespace svmrates::cli
