#pragma once

#include <functional>

#include "svmrates/learners/fixed_svm.hpp"

namespace svmrates {

// How an SVM picks lambda and gamma from the sample that it is given.
struct Tuning {
  enum class Method { validation, cross_validation, oracle };

  Method method = Method::validation;
  double holdout = 0.25;            // validation: the share of the sample that is held out
  int folds = 5;                    // cross-validation
  bool zero_one_criterion = false;  // score by errors instead of by the loss that is fitted
  std::function<double(const DecisionFunction&)> true_risk = {};  // oracle
};

// Searches a range set by the sample's spread and size alone, then fits the whole sample with the best pair.
class TunedSvm {
 public:
  TunedSvm(ModelSpec model, Tuning tuning, FitOptions options)
      : model_(std::move(model)), tuning_(std::move(tuning)), options_(std::move(options)) {}

  [[nodiscard]] Hyperparameters choose(const Sample& sample, Rng& rng) const;
  [[nodiscard]] Trained train(const Sample& sample, Rng& rng) const;

 private:
  struct Split;
  [[nodiscard]] std::vector<Split> split(const Sample& sample, Rng& rng) const;
  [[nodiscard]] double score(const FitResult& result, const Sample& held_out) const;

  ModelSpec model_;
  Tuning tuning_;
  FitOptions options_;
};

}  // namespace svmrates
