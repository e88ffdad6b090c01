#pragma once

#include <array>
#include <cmath>

#include "support/distributions.hpp"
#include "svmrates/counts/refinement.hpp"
#include "svmrates/counts/solver_advice.hpp"
#include "svmrates/risk/excess_risk.hpp"
#include "svmrates/svm/fit.hpp"

namespace svmrates::testing {

// A Gaussian SVM on a distribution at one size.
struct TrialSpec {
  Example example;
  int log_size;
  double lambda;
  double width;  // 1/sqrt(gamma)
  std::string loss = "hinge";
  bool offset = false;

  [[nodiscard]] std::string name() const {
    return example.name() + ", " + loss + (offset ? " with offset" : "") + ", 2^" + std::to_string(log_size);
  }
};

using Risks = std::array<double, 2>;  // 0-1 and surrogate

// Fits it to points or to counts.
class Trial {
 public:
  explicit Trial(TrialSpec spec)
      : spec_(std::move(spec)),
        law_(spec_.example.make()),
        model_(make_model_spec({{"loss", spec_.loss}, {"offset", spec_.offset}}, law_.distribution().dimension())) {}

  [[nodiscard]] const Loss& loss() const { return *model_.loss; }
  [[nodiscard]] std::uint64_t size() const { return std::uint64_t{1} << static_cast<unsigned>(spec_.log_size); }
  [[nodiscard]] CountedSample counts(std::uint64_t seed) const { return {law_, size(), seed}; }

  [[nodiscard]] Sample points(std::uint64_t seed) const {
    Rng rng = make_stream({.seed = seed});
    return law_.distribution().draw(size(), rng);
  }
  // The single points of counts(seed).
  [[nodiscard]] Sample points_of_counts(std::uint64_t seed) const { return counts(seed).rows({.length = 1e-12}); }

  [[nodiscard]] std::shared_ptr<const DecisionFunction> fit_points(const Sample& sample, int level) const {
    return solve(sample, options_at_level(level, sample.dimension()));
  }

  [[nodiscard]] RefinedFit fit_counts(std::uint64_t seed, int level) const {
    return fit_refined(counts(seed), {spec_.width, level}, loss(),
                       [&](const Sample& rows, double gap) { return fit_rows(rows, gap, level); });
  }

  [[nodiscard]] std::shared_ptr<const DecisionFunction> fit_rows(const Sample& rows, double gap, int level) const {
    SolverAdvice advice = advise_solver(rows, loss(), spec_.lambda, gap);
    const FitResult start{.dual_coefficients = std::move(advice.start)};
    FitOptions options = options_at_level(std::min(level, kTightestLevel), rows.dimension());
    options.gap = gap;
    options.taps = std::max(options.taps, advice.least_taps);
    options.warm_start = &start;
    if (advice.descend) options.algorithm = "descent";
    return solve(rows, options);
  }

  [[nodiscard]] Risks risks(const std::shared_ptr<const DecisionFunction>& f, double tolerance,
                            std::uint64_t seed = 0) const {
    if (!f) throw std::runtime_error("a fit failed: " + spec_.name());
    const ExcessRisk risk = excess_risk(law_.distribution(), *f, loss(), {.tolerance = tolerance, .seed = seed});
    return {risk.zero_one.value, risk.surrogate.value};
  }

 private:
  [[nodiscard]] std::shared_ptr<const DecisionFunction> solve(const Sample& rows, const FitOptions& options) const {
    const FitResult result = fit(rows, model_, spec_.lambda, std::pow(spec_.width, -2), options);
    return result.finished() ? result.function : nullptr;
  }

  TrialSpec spec_;
  CountedLaw law_;
  ModelSpec model_;
};

// Every family, every loss and the offset, at sizes that points reach quickly and at which a bin holds many of them.
inline std::vector<TrialSpec> agreement_trials() {
  const Example flat{"flat", {{"alpha", 2.0}}};
  const Example cube{"hypercube", {{"alpha", 2.0}, {"scale", 0.25}}};
  return {
      {cube, 12, 8e-5, 0.004},
      {cube, 12, 8e-5, 0.004, "hinge", true},
      {cube, 12, 1e-3, 0.004, "least-squares"},
      {cube, 12, 1e-3, 0.004, "logistic", true},
      {cube, 12, 1e-3, 0.004, "exp-hinge"},
      {cube, 12, 1e-3, 0.004, "r-norm"},
      {{"hypercube", {{"dimension", 2.0}, {"alpha", 2.0}, {"scale", 0.4}}}, 15, 6e-5, 0.02},
      {{"hypercube", {{"dimension", 3.0}, {"alpha", 2.0}, {"scale", 0.6}}}, 15, 6e-5, 0.0375},
      {{"holder", {{"s", 1.0}, {"kappa", 0.5}, {"scale", 0.125}}}, 13, 3e-4, 0.004},
      {{"holder", {{"dimension", 2.0}, {"scale", 0.25}}}, 13, 3e-4, 0.025},
      {{"multiscale", {{"alpha", 2.0}, {"q", 0.5}, {"i0", 16.0}}}, 12, 3e-4, 0.005},
      {{"multiscale", {{"dimension", 2.0}, {"alpha", 2.0}}}, 13, 9e-5, 0.03},
      {flat, 12, 5e-4, 0.0625},
      {{"flat", {{"dimension", 2.0}}}, 12, 2e-4, 0.17},
      {{"sphere", {{"dimension", 2.0}}}, 12, 2e-4, 0.12},
      {{"separated", {{"kappa", 0.5}}}, 12, 5e-4, 0.1},
      {{"plateau", {{"alpha", 2.0}}}, 12, 5e-4, 0.0625},
      {{"sobolev", {{"s", 1.0}}}, 12, 5e-4, 0.0625, "least-squares"},
      {{"cusp", {{"c", 0.3}}}, 12, 5e-4, 0.125, "least-squares"},
      {{"manifold", {{"base", "flat"}, {"alpha", 2.0}, {"ambient_dimension", 2.0}}}, 12, 5e-4, 0.0625},
      {{"formula", {{"eta", "0.5+0.3*sin(30*x)"}, {"density", "1+x"}}}, 12, 5e-4, 0.04},
  };
}

// The mean and the spread of some numbers.
struct Moments {
  std::vector<double> values = {};

  [[nodiscard]] double count() const { return static_cast<double>(values.size()); }
  [[nodiscard]] double central(double centre, int power) const {
    double sum = 0;
    for (const double value : values) sum += std::pow(value - centre, power);
    return sum / count();
  }
  [[nodiscard]] double mean() const { return central(0, 1); }
  [[nodiscard]] double variance() const { return central(mean(), 2); }
  [[nodiscard]] double error_of_mean() const { return std::sqrt(variance() / count()); }
  [[nodiscard]] double error_of_variance() const {
    return std::sqrt((central(mean(), 4) - variance() * variance()) / count());
  }
};

}  // namespace svmrates::testing
