#pragma once

#include "svmrates/core/decision_function.hpp"
#include "svmrates/counts/binned_sample.hpp"

namespace svmrates::counts {

// Estimates for one f on one binned sample. All are sums over the points, not means.
struct HiddenLoss {
  std::vector<double> of_bin = {};  // how far each bin's nodes misstate its points' loss; empty for a smooth loss
  double loss = 0;
  double excess = 0;  // over the best f
};

// Whether the loss is 0 from y f = 1 on.
bool has_kink(const Loss& loss);

HiddenLoss hidden_loss(const BinnedSample& sample, const DecisionFunction& f, const Loss& loss);
// For the 0-1 loss.
HiddenLoss hidden_errors(const BinnedSample& sample, const DecisionFunction& f);

}  // namespace svmrates::counts
