// Counts beside points: whether they give the same risks, and how long one fit takes. See README.md.
#include <fmt/format.h>
#include <sys/resource.h>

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

// jankova-9's schedule, with the constants that calibration gives in results/exponents.
TrialSpec flat_line(int k) {
  return {{"flat", {{"alpha", 2.0}}}, k, 0.25 * std::exp2(-0.75 * k), std::exp2(-0.25 * k) / 2};
}
TrialSpec flat_plane(int k) {
  return {{"flat", {{"dimension", 2.0}}}, k, 0.165 * std::exp2(-0.8 * k), 0.901 * std::exp2(-0.2 * k)};
}
TrialSpec multiscale_line(int k) {
  return {{"multiscale", {{"alpha", 2.0}}}, k, std::exp2(-0.75 * k) / 16, 9.61e-4 * std::exp2(-0.25 * k)};
}

// At the scale where a cell's signal equals its noise: n rho^(4d) = 2 N0. That is near the worst. The kernel's width is
// that of a cell's core, and lambda lets one cell's signal lift f to about 1.
TrialSpec hypercube(int dimension, int k) {
  const double cells = dimension == 3 ? 27 : 16;
  const double scale = std::pow(2 * cells * std::exp2(-k), 0.25 / dimension);
  const Example example{"hypercube", {{"dimension", 1.0 * dimension}, {"alpha", 2.0}, {"scale", scale}}};
  return {example, k, std::pow(scale, 3 * dimension) / (6 * cells), example.make()->feature_length() / 2};
}

// The mean time of `run`, over at least a quarter of a second.
template <class Run>
double seconds_of(Run run) {
  const double start = cpu_seconds();
  std::uint64_t runs = 0;
  while (runs == 0 || cpu_seconds() < start + 0.25) run(runs++);
  return (cpu_seconds() - start) / static_cast<double>(runs);
}

// Points are solved at level 1, the level that their audit usually passes.
void compare_times(const TrialSpec& counted, const TrialSpec& peer) {
  const Trial trial(counted);
  RefinedFit last;
  const double counts = seconds_of([&](std::uint64_t seed) { last = trial.fit_counts(seed, 0); });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const Trial other(peer);
  const double points = seconds_of([&](std::uint64_t seed) { (void)other.fit_points(other.points(seed), 1); });
  print_row(fmt::format("| {} | {} | {}{} | {:.3g} | {} | {} | {:.3g} | {:.3g} |", counted.name(), last.rows, last.fits,
                        last.settled ? "" : ", unsettled", counts, usage.ru_maxrss / 1024, peer.name(), points,
                        points / counts));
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
  if (!arguments.empty() && arguments[0] == "times") {
    print_row(
        "| Counts | Rows | Fits | Seconds | Peak MB so far | Points | Seconds | Ratio "
        "|\n|---|---|---|---|---|---|---|---|");
    const std::vector<std::pair<TrialSpec, TrialSpec>> cases{
        {hypercube(2, 10), hypercube(2, 10)},    {hypercube(2, 16), hypercube(2, 16)},
        {hypercube(3, 10), hypercube(3, 10)},    {hypercube(3, 16), hypercube(3, 16)},
        {flat_plane(10), flat_plane(10)},        {flat_plane(17), flat_plane(17)},
        {flat_line(40), flat_line(19)},          {hypercube(1, 40), multiscale_line(19)},
        {hypercube(2, 40), multiscale_line(23)}, {hypercube(3, 32), multiscale_line(24)},
        {flat_line(24), flat_line(24)},          {multiscale_line(40), multiscale_line(23)}};
    for (const auto& [counted, peer] : cases) {
      if (is_chosen(counted, arguments.size() > 1 ? arguments[1] : "")) compare_times(counted, peer);
    }
    return 0;
  }
  fmt::print(stderr, "usage: svmrates_counts_experiment risks SECONDS [CASE] | times [CASE]\n");
  return 2;
}

}  // namespace
}  // namespace svmrates::testing

int main(int argc, char** argv) { return svmrates::testing::run({argv + 1, argv + argc}); }
