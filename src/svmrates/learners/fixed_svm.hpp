#pragma once

#include "svmrates/learners/lattice_search.hpp"
#include "svmrates/learners/learner.hpp"
#include "svmrates/svm/fit.hpp"

namespace svmrates {

// The SVM at one lambda and gamma: what a schedule prescribes at one n, and what tuning ends with.
Trained train_svm(const Sample& sample, const ModelSpec& model, Hyperparameters at, const FitOptions& options);

// Takes out of a search the hyperparameters on which this model's predictions do not depend.
SearchSpace without_idle_axes(SearchSpace space, const ModelSpec& model);

}  // namespace svmrates
