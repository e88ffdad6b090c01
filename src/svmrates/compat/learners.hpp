#pragma once

#include <map>
#include <span>
#include <utility>

#include "svmrates/learners/learner.hpp"
#include "svmrates/learners/pattern_search.hpp"
#include "svmrates/learners/tuning.hpp"
#include "svmrates/svm/fit.hpp"

// Superseded by SvmMethod, PatternSearch and tune().
namespace svmrates {

struct SearchSpace {
  std::size_t n = 1;
  int dimension = 1;
  double gamma_from = 1;
  double gamma_to = 1;
  std::optional<double> fixed_lambda = {};
  std::optional<double> fixed_gamma = {};
};

class LatticeSearch : public PatternSearch {
 public:
  LatticeSearch(const SearchSpace& space, double least_gain);
};

Trained train_svm(const Sample& sample, const ModelSpec& model, const Hyperparameters& at, const FitOptions& options);
SearchSpace without_idle_axes(SearchSpace space, const ModelSpec& model);

class TunedSvm {
 public:
  TunedSvm(ModelSpec model, Tuning tuning, FitOptions options)
      : model_(std::move(model)), tuning_(std::move(tuning)), options_(std::move(options)) {}

  [[nodiscard]] Hyperparameters choose(const Sample& sample, Rng& rng) const;
  [[nodiscard]] Trained train(const Sample& sample, Rng& rng) const {
    return train_svm(sample, model_, choose(sample, rng), options_);
  }

 private:
  ModelSpec model_;
  Tuning tuning_;
  FitOptions options_;
};

// For `auto [lambda, gamma] = at`.
template <std::size_t kIndex, class Values>
requires std::is_same_v<std::remove_cvref_t<Values>, Hyperparameters>
auto& get(Values&& at) { return kIndex == 0 ? at.lambda : at.gamma; }

}  // namespace svmrates

template <>
struct std::tuple_size<svmrates::Hyperparameters> : std::integral_constant<std::size_t, 2> {};
template <std::size_t kIndex>
struct std::tuple_element<kIndex, svmrates::Hyperparameters> : std::type_identity<double> {};
