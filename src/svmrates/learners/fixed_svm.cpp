#include "svmrates/learners/fixed_svm.hpp"

namespace svmrates {

Trained train_svm(const Sample& sample, const ModelSpec& model, Hyperparameters at, const FitOptions& options) {
  const FitResult result = fit(sample, model, at.lambda, at.gamma, options);
  return {.function = result.function,
          .status = to_string(result.stop_reason),
          .lambda = at.lambda,
          .gamma = at.gamma,
          .gap = result.gap,
          .norm = result.norm};
}

SearchSpace without_idle_axes(SearchSpace space, const ModelSpec& model) {
  if (model.hard_margin && !space.fixed_lambda) space.fixed_lambda = 1;
  if (!model.kernel->uses_gamma() && !space.fixed_gamma) space.fixed_gamma = 1;
  return space;
}

}  // namespace svmrates
