#pragma once

#include <cstddef>

#include "svmrates/risk/excess_risk.hpp"
#include "svmrates/svm/fit.hpp"

namespace svmrates {

struct PopulationOptions {
  double tolerance = 0.01;  // the rule and the gap are tightened until A's error is at most this share of it
  std::size_t max_nodes = 1 << 18;
};

// f_pop, the minimiser of  E_phi(f) + lambda |f|^2  under the distribution itself.
struct PopulationFit {
  FitResult fit;
  ExcessRisk risk;  // of f_pop: the approximation error
  // A(lambda, gamma), that minimum. Its error covers the integration, the solver's gap and the rule's coarseness.
  Estimate regularised_error;
  bool converged = false;  // that error met the tolerance
};

// Throws InputError for a model with no such minimiser: a hard margin, or a kernel with no norm.
PopulationFit fit_population(const Distribution& distribution, const ModelSpec& spec, double lambda, double gamma,
                             const PopulationOptions& options = {});

}  // namespace svmrates
