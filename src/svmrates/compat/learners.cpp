#include "svmrates/compat/learners.hpp"

#include "svmrates/learners/methods/svm.hpp"
#include "svmrates/learners/training_set.hpp"

namespace svmrates {
namespace {

class SvmWithOptions final : public SvmMethod {
 public:
  SvmWithOptions(ModelSpec model, FitOptions options) : SvmMethod(std::move(model), {}), options_(std::move(options)) {}

 private:
  [[nodiscard]] FitOptions options(Accuracy /*accuracy*/, int /*dimension*/) const override { return options_; }

  FitOptions options_;
};

}  // namespace

LatticeSearch::LatticeSearch(const SearchSpace& space, double least_gain)
    : PatternSearch(holding(svm_search_axes(space.n, space.dimension, space.gamma_from, space.gamma_to),
                            {space.fixed_lambda.value_or(kNaN), space.fixed_gamma.value_or(kNaN)}),
                    least_gain) {}

Trained train_svm(const Sample& sample, const ModelSpec& model, const Hyperparameters& at, const FitOptions& options) {
  return as_trained(fit(sample, model, at.lambda, at.gamma, options), at);
}

SearchSpace without_idle_axes(SearchSpace space, const ModelSpec& model) {
  if (model.hard_margin && !space.fixed_lambda) space.fixed_lambda = 1;
  if (!model.kernel->uses_gamma() && !space.fixed_gamma) space.fixed_gamma = 1;
  return space;
}

Hyperparameters TunedSvm::choose(const Sample& sample, Rng& rng) const {
  return tune(SvmWithOptions(model_, options_), *as_training_set(sample), tuning_, *model_.loss, rng);
}

}  // namespace svmrates
