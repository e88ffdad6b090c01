#include "svmrates/learners/tuned_svm.hpp"

#include <algorithm>
#include <cmath>

#include "svmrates/core/error.hpp"

namespace svmrates {
namespace {

// E|X - EX|^2.
double total_variance(const Points& points) {
  const auto n = static_cast<double>(points.size());
  double total = 0;
  for (int axis = 0; axis < points.dimension; ++axis) {
    double mean = 0;
    for (std::size_t i = 0; i < points.size(); ++i) mean += points[i][axis] / n;
    for (std::size_t i = 0; i < points.size(); ++i) total += std::pow(points[i][axis] - mean, 2) / n;
  }
  return total;
}

// From a kernel wider than the data to one that isolates nearly every point of a uniform sample.
SearchSpace space_for(const Sample& sample) {
  const double variance = total_variance(sample.x);
  const double unit = variance > 0 ? 1 / variance : 1;
  return {.n = sample.size(),
          .dimension = sample.dimension(),
          .gamma_from = unit / 8,
          .gamma_to = 4 * unit * std::pow(static_cast<double>(sample.size()), 2.0 / sample.dimension())};
}

}  // namespace

struct TunedSvm::Split {
  Sample training;
  Sample held_out;
};

std::vector<TunedSvm::Split> TunedSvm::split(const Sample& sample, Rng& rng) const {
  if (tuning_.method == Tuning::Method::oracle) return {{.training = sample}};
  const std::size_t n = sample.size();
  if (n < 2) throw InputError("tuning on held-out data needs at least 2 points, got {}", n);
  const std::vector<std::size_t> order = random_permutation(n, rng);
  const auto holding_out = [&](std::size_t from, std::size_t to) -> Split {
    std::vector<std::size_t> rest(order.begin(), order.begin() + from);
    rest.insert(rest.end(), order.begin() + to, order.end());
    return {select_rows(sample, rest), select_rows(sample, std::span(order).subspan(from, to - from))};
  };
  if (tuning_.method == Tuning::Method::validation) {
    const auto held = static_cast<std::size_t>(tuning_.holdout * static_cast<double>(n));
    return {holding_out(0, std::clamp<std::size_t>(held, 1, n - 1))};
  }
  const std::size_t folds = std::min<std::size_t>(tuning_.folds, n);
  std::vector<Split> splits;
  for (std::size_t fold = 0; fold < folds; ++fold)
    splits.push_back(holding_out(fold * n / folds, (fold + 1) * n / folds));
  return splits;
}

double TunedSvm::score(const FitResult& result, const Sample& held_out) const {
  if (!result.finished()) return kInfinity;
  if (tuning_.method == Tuning::Method::oracle) return tuning_.true_risk(*result.function);
  const std::vector<double> values = result.function->evaluate(held_out.x);
  double total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool wrong = (values[i] >= 0) != (held_out.y[i] > 0);
    total += tuning_.zero_one_criterion ? static_cast<double>(wrong) : model_.loss->value(held_out.y[i] * values[i]);
  }
  return total;
}

Hyperparameters TunedSvm::choose(const Sample& sample, Rng& rng) const {
  const std::vector<Split> splits = split(sample, rng);
  // Held-out scores include the Bayes risk, beside which a gain that matters can be arbitrarily small.
  LatticeSearch search(without_idle_axes(space_for(sample), model_), /*least_gain=*/1e-6);
  std::map<std::pair<double, double>, double> scores;  // by (gamma, lambda)
  for (auto wanted = search.wanted(); !wanted.empty(); wanted = search.wanted()) {
    std::map<double, std::vector<double>> paths;
    for (const auto [lambda, gamma] : wanted) {
      if (!scores.contains({gamma, lambda})) paths[gamma].push_back(lambda);
    }
    for (const auto& [gamma, lambdas] : paths) {
      for (const auto& [training, held_out] : splits) {
        const std::vector<FitResult> results = fit_path(training, model_, lambdas, gamma, options_);
        for (std::size_t k = 0; k < results.size(); ++k) scores[{gamma, lambdas[k]}] += score(results[k], held_out);
      }
    }
    std::vector<double> answers;
    answers.reserve(wanted.size());
    for (const auto [lambda, gamma] : wanted) answers.push_back(scores.at({gamma, lambda}));
    search.tell(answers);
  }
  return search.best();
}

Trained TunedSvm::train(const Sample& sample, Rng& rng) const {
  return train_svm(sample, model_, choose(sample, rng), options_);
}

}  // namespace svmrates
