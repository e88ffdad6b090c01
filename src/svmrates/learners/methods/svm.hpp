#pragma once

#include "svmrates/learners/learning_method.hpp"
#include "svmrates/learners/methods/solver_settings.hpp"

namespace svmrates {

// Minimises (1/n) sum_i phi(y_i f(x_i)) + lambda |f|^2, with a kernel of inverse square width gamma.
class SvmMethod : public LearningMethod {
 public:
  // `settings` are the config's keys, for the description and the identity.
  SvmMethod(ModelSpec model, SolverSettings solver, Values settings = {})
      : model_(std::move(model)), solver_(solver), settings_(std::move(settings)) {}

  [[nodiscard]] const ModelSpec& model() const { return model_; }
  [[nodiscard]] const SolverSettings& solver() const { return solver_; }

  [[nodiscard]] std::string name() const override { return "svm"; }
  [[nodiscard]] std::string description() const override;
  [[nodiscard]] std::string identity() const override;
  [[nodiscard]] int revision() const override;
  [[nodiscard]] std::shared_ptr<const Loss> loss() const override { return model_.loss; }
  [[nodiscard]] double growth(int dimension) const override;
  [[nodiscard]] std::size_t peak_bytes(std::size_t rows, int dimension, const Hyperparameters& at) const override;

  [[nodiscard]] std::vector<Hyperparameter> hyperparameters() const override { return {{"lambda"}, {"gamma"}}; }
  [[nodiscard]] Hyperparameters idle() const override;
  [[nodiscard]] std::vector<SearchAxis> search_axes(const SearchScope& scope) const override;
  [[nodiscard]] Hyperparameters typical(const SearchScope& scope) const override;
  [[nodiscard]] std::optional<double> reach(const Hyperparameters& at) const override;

  [[nodiscard]] std::shared_ptr<const Theorem> default_theorem(const TheoryPoint& point) const override;
  [[nodiscard]] std::vector<std::string> caveats(bool judged) const override;

  [[nodiscard]] int tightest_level() const override { return kTightestLevel; }
  [[nodiscard]] bool has_fixed_accuracy() const override { return solver_.fixed(); }
  [[nodiscard]] Trained train_at(const Sample& sample, const Hyperparameters& at, Rng& rng) const override;
  [[nodiscard]] Trained fit(const Sample& sample, const Hyperparameters& at, Accuracy accuracy,
                            Rng& rng) const override;
  void fit_each(const Sample& sample, std::span<const Hyperparameters> candidates, Rng& rng,
                const std::function<void(std::size_t, const Trained&)>& take) const override;
  [[nodiscard]] std::optional<Blur> blur(const Hyperparameters& at) const override;
  [[nodiscard]] Trained fit_counts(const CountedSample& sample, const Hyperparameters& at, Accuracy accuracy,
                                   Rng& rng) const override;
  [[nodiscard]] std::vector<Inequality> inequalities(const Trained& trained, const ExcessRisk& risk,
                                                     const Box& domain) const override;

  [[nodiscard]] bool decomposes() const override;
  [[nodiscard]] PopulationFit fit_population(const Distribution& distribution,
                                             const Hyperparameters& at) const override;
  [[nodiscard]] double penalty(const Hyperparameters& at, double norm) const override {
    return at.lambda * norm * norm;
  }

 protected:
  [[nodiscard]] virtual FitOptions options(Accuracy accuracy, int dimension) const;

 private:
  ModelSpec model_;
  SolverSettings solver_;
  Values settings_;
};

// C = 1/(2 n lambda) on the powers of 2, and gamma from `gamma_from` to `gamma_to`.
std::vector<SearchAxis> svm_search_axes(std::size_t n, int dimension, double gamma_from, double gamma_to);

Trained as_trained(const FitResult& result, const Hyperparameters& at);

}  // namespace svmrates
