#pragma once

#include <optional>
#include <string>
#include <vector>

#include "svmrates/analysis/population_fit.hpp"
#include "svmrates/stats/verdict.hpp"

namespace svmrates {

struct ApproximationPoint {
  double lambda = 0;
  double gamma = 0;
  Estimate regularised_error;  // A(lambda, gamma)
  Estimate excess;             // the surrogate excess of f_pop
  bool converged = false;
  std::optional<double> exact_bound = {};  // of Janková's Theorem 8, for the hinge loss

  [[nodiscard]] bool violates_bound() const;
};

// The best gamma for one lambda, between the points of the sweep.
struct BestWidth {
  double lambda = 0;
  double gamma = 0;
  double regularised_error = 0;
  bool interior = false;  // the sweep has a worse gamma on each side
};

// A theorem's bound  A <= const (lambda gamma^(d/2) + gamma^-decay)  beside the sweep.
struct ApproximationClaim {
  std::string theorem;
  double error_exponent = 0;  // min over gamma of A is at most of order lambda^this
  double gamma_exponent = 0;  // the bound is least at gamma ~ lambda^-this
  Verdict verdict = Verdict::inconclusive;
};

struct ApproximationSweep {
  std::vector<ApproximationPoint> points;  // by falling lambda, then rising gamma
  std::vector<BestWidth> best;
  std::optional<Slope> error_exponent = {};
  std::optional<Slope> gamma_exponent = {};
  std::vector<ApproximationClaim> claims = {};
};

struct SweepOptions {
  std::vector<double> lambdas = {};  // empty: from 1e-3 down to 1e-6 in one dimension, and to 1e-5 in more
  std::vector<double> gammas = {};   // empty: for each lambda, steps of 2 until the least A is enclosed
  double tolerance = 0.05;           // of the verdicts
};

// Throws InputError unless the model is the theorems': a Gaussian kernel, a soft margin and no offset.
ApproximationSweep sweep_approximation(const Distribution& distribution, const ModelSpec& spec,
                                       const SweepOptions& options = {});

}  // namespace svmrates
