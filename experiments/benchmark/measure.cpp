#include "measure.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <boost/random/sobol.hpp>
#include <ctime>
#include <stdexcept>

#include "svm/libsvm.hpp"
#include "svm/workload.hpp"
#include "svmrates/risk/excess_risk.hpp"

namespace svmrates::benchmark {
namespace {

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// On Sobol points: the same for every fit, so that their error cancels in an audit.
std::array<double, 2> workload_risks(int dimension, const DecisionFunction& f, const Loss& loss) {
  const std::size_t count = std::size_t{1} << (dimension == 1 ? 20U : dimension <= 3 ? 18U : 15U);
  Points points{dimension, std::vector<double>(count * dimension)};
  boost::random::sobol sequence(dimension);
  for (double& coordinate : points.coordinates) coordinate = static_cast<double>(sequence()) * 0x1p-64;
  const std::vector<double> values = f.evaluate(points);
  std::array<double, 2> risks{};
  for (std::size_t i = 0; i < count; ++i) {
    const double margin = workload::margin(points[i]);
    risks[0] += (values[i] >= 0) != (margin >= 0) ? std::abs(margin) / static_cast<double>(count) : 0;
    risks[1] += loss.excess(margin, values[i]) / static_cast<double>(count);
  }
  return risks;
}

struct ChildRun {
  std::optional<double> result;  // none if it ran out of time
  rusage usage;
};

// Runs a job in a process of its own, whose time can be limited and whose memory can be measured.
ChildRun run_in_child(double patience, const std::function<double()>& job) {
  std::array<int, 2> pipe_ends{};
  malloc_trim(0);
  const pid_t child = pipe(pipe_ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::runtime_error("cannot start a process");
  double result = 0;
  if (child == 0) {
    const auto seconds = static_cast<rlim_t>(std::ceil(std::min(patience, 1e6)));
    const rlimit limit{seconds, seconds};
    setrlimit(RLIMIT_CPU, &limit);
    result = job();
    _exit(write(pipe_ends[1], &result, sizeof result) == sizeof result ? 0 : 1);
  }
  close(pipe_ends[1]);
  ChildRun run{};
  if (read(pipe_ends[0], &result, sizeof result) == sizeof result) run.result = result;
  close(pipe_ends[0]);
  wait4(child, nullptr, 0, &run.usage);
  return run;
}

Case family_case(const Values& values, std::size_t n, double lambda, double gamma) {
  Parameters keys("", values);
  const std::shared_ptr<const Distribution> family = make_distribution(keys);
  const auto draw = [=] {
    Rng rng = make_stream({.seed = 1, .purpose = "benchmark", .n = n});
    return family->draw(n, rng);
  };
  const auto risks = [=](const DecisionFunction& f, const Loss& loss) {
    const ExcessRisk risk = excess_risk(*family, f, loss, {.tolerance = 0.003});
    return std::array{risk.zero_one.value, risk.surrogate.value};
  };
  return {n, family->dimension(), lambda, gamma, {}, draw, risks};
}

}  // namespace

Case workload_case(int log_n, int dimension, const Values& model, std::optional<double> cost) {
  const std::size_t n = std::size_t{1} << static_cast<unsigned>(log_n);
  return {n,
          dimension,
          cost ? workload::lambda_at_cost(n, *cost) : workload::lambda(n),
          workload::gamma(n, dimension),
          model,
          [=] { return workload::draw(n, dimension); },
          [=](const DecisionFunction& f, const Loss& loss) { return workload_risks(dimension, f, loss); }};
}

// C = 1 at the first size of a study, with a kernel about as wide as the first row's cells.
Case multiscale_case(int log_n, int dimension) {
  const std::size_t n = std::size_t{1} << static_cast<unsigned>(log_n);
  const std::size_t first = dimension == 1 ? 256 : 2048;
  const double growth = static_cast<double>(n) / static_cast<double>(first);
  return family_case({{"family", "multiscale"}, {"dimension", 1.0 * dimension}, {"alpha", 1.0}, {"kappa", 1.0}}, n,
                     workload::lambda_at_cost(first, 1) * std::pow(growth, -0.8),
                     (dimension == 1 ? 1e7 : 3e3) * std::pow(growth, 0.8 / dimension));
}

Case flat_case(int log_n, const FlatSetting& setting) {
  const double n = std::exp2(log_n);
  return family_case({{"family", "flat"}, {"dimension", 2.0}, {"alpha", setting.alpha}, {"kappa", setting.kappa}},
                     static_cast<std::size_t>(n), setting.lambda_constant * std::pow(n, -setting.lambda_exponent),
                     setting.gamma_constant * std::pow(n, setting.gamma_exponent));
}

Case one_hot_case(std::size_t n, double flipped, double cost, double gamma) {
  const auto draw = [=] { return workload::draw_one_hot(n, flipped); };
  return {n, draw().dimension(), workload::lambda_at_cost(n, cost), gamma, {{"offset", true}}, draw, {}};
}

Timing time_fit(const Case& problem, const Sample& sample, const FitOptions& options) {
  const ModelSpec spec = make_model_spec(problem.model, problem.dimension);
  Timing timing;
  std::vector<double> times;
  for (const double begin = thread_seconds(); times.size() < 5 && thread_seconds() < begin + 1;) {
    const double start = thread_seconds();
    timing.fit = fit(sample, spec, problem.lambda, problem.gamma, options);
    times.push_back(thread_seconds() - start);
  }
  std::sort(times.begin(), times.end());
  timing.seconds = times[times.size() / 2];
  return timing;
}

std::string Audited::settings() const {
  const std::string taps = fit.solver == Solver::grid ? fmt::format(" T={}", fit.taps) : "";
  return fmt::format("{}{}, {}, gap {:.0e}, risk moves {:.2f}%{}", to_string(fit.solver), taps, fit.algorithm,
                     options_at_level(level, 1).gap, 100 * change, passed() ? "" : " (AUDIT FAILED)");
}

Audited audit(const Case& problem) {
  const ModelSpec spec = make_model_spec(problem.model, problem.dimension);
  const Sample sample = problem.draw();
  // Odd levels are on a shifted grid, so that each fit serves in two comparisons.
  const auto at_level = [&](int level) {
    FitOptions options = options_at_level(level, problem.dimension);
    options.grid_shift = level % 2 == 0 ? 0 : 0.37;
    return time_fit(problem, sample, options);
  };
  Audited audited{at_level(0)};
  std::array<double, 2> risks = problem.risks(*audited.fit.function, *spec.loss);
  while (true) {
    Timing finer = at_level(audited.level + 1);
    const std::array<double, 2> finer_risks = problem.risks(*finer.fit.function, *spec.loss);
    audited.change = std::max(std::abs(risks[0] / finer_risks[0] - 1), std::abs(risks[1] / finer_risks[1] - 1));
    if (audited.passed() || audited.level + 1 == kTightestLevel) return audited;
    audited = {std::move(finer), audited.level + 1};
    risks = finer_risks;
  }
}

PeerTiming time_libsvm(const Case& problem, double patience) {
  const Sample sample = problem.draw();
  const ChildRun run = run_in_child(patience, [&] {
    return testing::Libsvm(sample, testing::Libsvm::settings(problem.cost(), problem.gamma)).objective();
  });
  const auto in_seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  return {in_seconds(run.usage.ru_utime) + in_seconds(run.usage.ru_stime), run.result};
}

double peak_bytes(const Case& problem, int level) {
  const ChildRun run = run_in_child(kInfinity, [&] {
    const ModelSpec spec = make_model_spec(problem.model, problem.dimension);
    const FitResult result =
        fit(problem.draw(), spec, problem.lambda, problem.gamma, options_at_level(level, problem.dimension));
    return result.finished() ? 1.0 : 0.0;
  });
  return run.result == 1.0 ? 1024 * static_cast<double>(run.usage.ru_maxrss) : kNaN;
}

}  // namespace svmrates::benchmark
