#pragma once

#include <functional>
#include <optional>
#include <span>

#include "svmrates/core/estimate.hpp"
#include "svmrates/stats/slope.hpp"

namespace svmrates {

// The p of y ~ x^p, as `beta`, with an interval from the residuals. Absent for fewer than three points.
std::optional<Slope> fit_power(std::span<const double> x, std::span<const double> y);

// The p of curve(t) ~ t^p as t falls to 0, for a rising curve that is known from `low` and level from `high`.
// It is fitted at the low end, on at most half of that range in logarithms, and its error is how much the two halves of
// the fit differ. Infinite if the curve steepens markedly towards `low`, as no power does.
Estimate limiting_power(const std::function<double(double)>& curve, double low, double high);

}  // namespace svmrates
