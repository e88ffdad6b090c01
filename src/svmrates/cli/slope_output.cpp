#include "svmrates/cli/slope_output.hpp"

#include "svmrates/cli/data_options.hpp"
#include "svmrates/stats/rounding.hpp"
#include "svmrates/stats/verdict.hpp"

namespace svmrates::cli {
namespace {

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

std::string reason_for_doubt(const RateFit& fit, const SlopeQuestion& question) {
  return question.beta ? why_inconclusive(fit, *question.beta, question.tolerance) : "";
}

int slope_decimals(const Slope& slope, const SlopeQuestion& question) {
  const int least = interval_decimals(slope.low, slope.high);
  return question.beta ? verdict_decimals(slope.low, slope.high, *question.beta, question.tolerance, least) : least;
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

void print_slope_findings(const RateFit& fit, const SlopeQuestion& question) {
  if (const auto& slope = fit.slope) {
    fmt::print("\nbeta        {}\n",
               with_interval(slope->beta, slope->low, slope->high, slope_decimals(*slope, question)));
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

}  // namespace

nlohmann::ordered_json slope_document(const RateFit& fit, const SlopeQuestion& question) {
  const Statistic statistic = question.statistic;
  nlohmann::ordered_json document = slope_fields(fit.slope);
  if (question.beta || fit.vanishes_from) {
    document["verdict"] = to_string(judge(fit, question.beta.value_or(0), question.tolerance));
  }
  if (const std::string reason = reason_for_doubt(fit, question); !reason.empty())
    document["why_inconclusive"] = reason;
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

void print_slope(const RateFit& fit, const SlopeQuestion& question) {
  print_slope_points(fit, question.statistic);
  print_slope_findings(fit, question);
  if (const auto beta = question.beta) {
    fmt::print("Verdict against beta = {} ± {}: {}\n", *beta, question.tolerance,
               to_string(judge(fit, *beta, question.tolerance)));
  }
  if (const std::string reason = reason_for_doubt(fit, question); !reason.empty()) fmt::print("Why: {}.\n", reason);
}

}  // namespace svmrates::cli
