#pragma once

#include "svmrates/distributions/distribution.hpp"

// The least constant with which one law meets an assumption at a given exponent. They are for laws that have no
// detail far below feature_length(). Each is infinite if no constant will do, and NaN if a double cannot hold it.
namespace svmrates::assumption_constants {

// sup over t of P(|2 eta - 1| <= t) / t^kappa. At kappa = inf, 1 / min |2 eta - 1|.
double tsybakov(const Distribution& law, double kappa, bool omit_ties);
// sup over t <= 1 of G(t) / t^(alpha d / 2).
double geometric_noise(const Distribution& law, double alpha);
// sup of |k-th difference of eta with step h| / h^s, for k = floor(s) + 1, along the axes. NaN from s = 8.
double holder(const Distribution& law, double s);
// The largest density, and 1 over the smallest on the support, from each stratum's mass and sides.
double density(const Distribution& law);
double inverse_density(const Distribution& law);

}  // namespace svmrates::assumption_constants
