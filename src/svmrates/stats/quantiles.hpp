#pragma once

namespace svmrates {

// The 97.5% point of Student's t: the factor of a 95% interval.
double student_factor(double degrees_of_freedom);

// P(F > ratio) under Fisher's distribution.
double fisher_tail(double ratio, double numerator_degrees, double denominator_degrees);

// P(X <= successes) for a binomial X.
double binomial_cdf(double successes, double trials, double chance);

// The z with P(Z > z) = tail, for a standard normal Z.
double normal_upper_point(double tail);

}  // namespace svmrates
