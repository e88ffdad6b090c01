#pragma once

#include <span>

namespace svmrates {

// values[i] = exp(factor * values[i]), for exponents up to 700. Results below 1e-130 become 0,
// so that none is ever subnormal.
void exponentiate(double factor, std::span<double> values);

// to[i] += factor * from[i].
void add_multiple(double factor, std::span<const double> from, double* to);

[[nodiscard]] double inner_product(std::span<const double> a, const double* b);

}  // namespace svmrates
