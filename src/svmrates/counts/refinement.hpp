#pragma once

#include <functional>
#include <memory>

#include "svmrates/core/decision_function.hpp"
#include "svmrates/counts/counted_sample.hpp"

namespace svmrates {

// Fits weighted rows, to a relative duality gap of at most `gap`. A null function says that the fit failed, and ends
// the refinement.
using FitRows = std::function<std::shared_ptr<const DecisionFunction>(const Sample& rows, double gap)>;

struct RefinedFit {
  std::shared_ptr<const DecisionFunction> function = {};  // of the last fit
  std::size_t rows = 0;                                   // of the last fit
  int fits = 0;
  // Whether what the bins and the gap can hide is within the level's share of the excess risk.
  bool settled = false;
};

// Fits the sample's rows, halves the bins in which y f may pass the loss's kink unseen, and fits again, until settled.
// The gap that it asks for follows the excess risk, which may be a tiny share of the objective.
RefinedFit fit_refined(const CountedSample& sample, const Binning& binning, const Loss& loss, const FitRows& fit);

// The mean of phi(y f(x)) over a held-out sample, with the bins at the kink refined. The binning's length is f's.
double mean_loss(const CountedSample& sample, const DecisionFunction& f, const Loss& loss, const Binning& binning);
// The share of a held-out sample that f misclassifies, with the bins refined in which f changes sign.
double error_rate(const CountedSample& sample, const DecisionFunction& f, const Binning& binning);

}  // namespace svmrates
