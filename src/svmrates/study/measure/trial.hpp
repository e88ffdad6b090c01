#pragma once

#include "svmrates/learners/training_set.hpp"
#include "svmrates/study/plan/cell.hpp"

namespace svmrates {

// Which sample of a cell.
struct TrialKey {
  std::string_view purpose = "training";
  std::size_t law = 0;
  std::size_t n = 0;
  std::size_t replicate = 0;
};

// One sample with the distribution that it came from: the step that fits, probes, searches and audits share.
class Trial {
 public:
  Trial(const Cell& cell, const TrialKey& key);

  [[nodiscard]] const Distribution& distribution() const { return *distribution_; }
  [[nodiscard]] const TrainingSet& sample() const { return *sample_; }

  // The scheduled values or, if the cell tunes, those that this sample picks.
  [[nodiscard]] Hyperparameters choose(const Hyperparameters& scheduled);
  // A failure of the learner is an exception or a status.
  [[nodiscard]] Trained train(const Hyperparameters& at, Accuracy accuracy);
  [[nodiscard]] ExcessRisk risk_of(const DecisionFunction& f, const RiskOptions& options) const;

 private:
  const Cell& cell_;
  std::shared_ptr<const Distribution> distribution_;
  std::shared_ptr<const TrainingSet> sample_;
  Rng rng_;  // the learner's
};

// Integrates one risk to a tolerance that is never tighter than the cell's.
RiskOptions rough_options(const Cell& cell, Risk risk, double tolerance, std::uint64_t seed = 0);

}  // namespace svmrates
