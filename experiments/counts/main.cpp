// Counts beside points: whether they give the same risks. See README.md.
#include <fmt/format.h>

#include <ctime>

#include "counts/trial.hpp"

namespace svmrates::testing {
namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void print_row(const std::string& row) {
  fmt::print("{}\n", row);
  std::fflush(stdout);
}

// a / b - 1, in percent, with its standard error.
std::string percent(double difference, double error, double base) {
  return base > 0 ? fmt::format("{:+.1f} ± {:.1f}", 100 * difference / base, 100 * error / base) : "";
}

std::string paired(const Moments& a, const Moments& b) {
  Moments difference = a;
  for (std::size_t i = 0; i < b.values.size(); ++i) difference.values[i] -= b.values[i];
  return percent(difference.mean(), difference.error_of_mean(), b.mean());
}

void compare_risks(const TrialSpec& spec, double seconds) {
  constexpr double kTolerance = 0.05;  // the four fits share their quadrature's shifts, and its errors average out
  const Trial trial(spec);
  enum Way { kPoints, kOwnPoints, kLevel0, kLevel1, kWays };
  std::array<std::array<Moments, kWays>, 2> risks;
  const double end = cpu_seconds() + seconds;
  for (std::uint64_t seed = 0; cpu_seconds() < end; ++seed) {
    const std::array fits{trial.fit_points(trial.points(seed), 1), trial.fit_points(trial.points_of_counts(seed), 1),
                          trial.fit_counts(seed, 0).function, trial.fit_counts(seed, 1).function};
    for (int way = 0; way < kWays; ++way) {
      const Risks both = trial.risks(fits[way], kTolerance, seed);
      for (const int risk : {0, 1}) risks[risk][way].values.push_back(both[risk]);
    }
  }
  for (const int risk : {0, 1}) {
    const Moments& points = risks[risk][kPoints];
    const Moments& counts = risks[risk][kLevel1];
    if (points.mean() == 0 && counts.mean() == 0) continue;
    print_row(fmt::format(
        "| {} | {} | {} | {} | {} | {} | {} |", spec.name(), risk == 0 ? "0-1" : "surrogate", points.count(),
        percent(counts.mean() - points.mean(), std::hypot(counts.error_of_mean(), points.error_of_mean()),
                points.mean()),
        percent(counts.variance() - points.variance(),
                std::hypot(counts.error_of_variance(), points.error_of_variance()), 2 * points.variance()),
        paired(risks[risk][kLevel0], risks[risk][kOwnPoints]), paired(counts, risks[risk][kOwnPoints])));
  }
}

bool is_chosen(const TrialSpec& spec, const std::string& filter) {
  return spec.name().find(filter) != std::string::npos;
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.size() >= 2 && arguments[0] == "risks") {
    print_row(
        "| Case | Risk | Samples | Mean | Spread | Paired, level 0 | Paired, level 1 |\n|---|---|---|---|---|---|---|");
    for (const TrialSpec& spec : agreement_trials()) {
      if (is_chosen(spec, arguments.size() > 2 ? arguments[2] : "")) compare_risks(spec, std::stod(arguments[1]));
    }
    return 0;
  }
  fmt::print(stderr, "usage: svmrates_counts_experiment risks SECONDS [CASE]\n");
  return 2;
}

}  // namespace
}  // namespace svmrates::testing

int main(int argc, char** argv) { return svmrates::testing::run({argv + 1, argv + argc}); }
