// Xiang and Zhou's rates under Sobolev smoothness. All follow from their Theorem 3: with variance power v,
// lambda = n^-a and sigma = lambda^zeta, the clipped surrogate excess falls at
//   beta = min(s zeta a, (1 - d zeta) a, (1 - 2 a zeta (d+1)) / (2 - v)).
#include <algorithm>
#include <cmath>

#include "svmrates/core/error.hpp"
#include "svmrates/theory/statements.hpp"

namespace svmrates::statements {
namespace {

// Lets a zeta that was rounded for print stand for 1/(d+s).
constexpr double kZetaRounding = 1e-9;

double smoothness_at(const TheoryPoint& point) { return need("s", point.s, Range::positive_or_infinite()); }

double zeta_at(const TheoryPoint& point) {
  const double best = 1 / (point.dimension + smoothness_at(point));
  if (!point.zeta || point.zeta == best) return best;
  return need("zeta", point.zeta, Range::open(0, 1.0 / point.dimension));
}

// Without a given `a`, the one at which the rising and the falling terms of beta meet.
Rate theorem_3(const TheoryPoint& point, double v, std::optional<double> given_a) {
  const double d = point.dimension;
  const double s = smoothness_at(point);
  const double zeta = zeta_at(point);
  const double gain = std::isinf(s) ? 1 - d * zeta : std::min(s * zeta, 1 - d * zeta);
  const double loss = 2 * zeta * (d + 1);
  const double a =
      given_a ? need("the lambda exponent", given_a, Range::open(0, 1 / loss)) : 1 / ((2 - v) * gain + loss);
  Rate rate{.beta = std::min(gain * a, (1 - loss * a) / (2 - v)),
            .schedule = ScheduleExponents{a, 2 * a * zeta},
            .risk = Risk::clipped_surrogate,
            .bounds_zero_one = false,
            .uses_s = true};
  rate.source_schedule = fmt::format("lambda = m^-{:.6g}, sigma = lambda^{:.6g}, with gamma = 1/(2 sigma^2)", a, zeta);
  if (std::isinf(s)) rate.notes.emplace_back("At s = inf these values are limits as s grows.");
  return rate;
}

// Theorem 3 at its best, passed through a comparison inequality E01 <= const Ephi^power.
Rate zero_one_rate(const TheoryPoint& point, double v, double power) {
  const double largest = 1 / (point.dimension + smoothness_at(point));
  if (zeta_at(point) > largest + kZetaRounding) {
    throw InputError("needs zeta <= 1/(d+s) = {}, got {}", largest, zeta_at(point));
  }
  Rate rate = theorem_3(point, v, std::nullopt);
  rate.beta *= power;
  rate.risk = Risk::zero_one;
  rate.bounds_zero_one = true;
  return rate;
}

double r_norm_variance_power(const TheoryPoint& point) {
  return std::min(1.0, 2 / need("r", point.r, {1, kInfinity, false, true}));
}

// With no loss named, r says which is meant: the hinge is the 1-norm loss.
std::string loss_at(const TheoryPoint& point) {
  if (!point.loss.empty()) return point.loss;
  return point.r.value_or(1) == 1 ? "hinge" : "r-norm";
}

double variance_power(const TheoryPoint& point) {
  const std::string loss = loss_at(point);
  if (loss == "hinge") return margin_fraction(point);
  if (loss == "least-squares") return 1;
  if (loss == "r-norm") return r_norm_variance_power(point);
  if (loss == "exp-hinge") return 0;
  throw InputError("needs a loss whose smallest zero is at 1, got {}", loss);
}

}  // namespace

// (kappa+1)/(kappa+2) = 1/(2-t).
Rate xz_1(const TheoryPoint& point) {
  need_loss(point, "least-squares");
  return zero_one_rate(point, 1, 1 / (2 - margin_fraction(point)));
}

Rate xz_3(const TheoryPoint& point) {
  smoothness_at(point);
  Rate rate = theorem_3(point, variance_power(point), point.a);
  rate.bounds_zero_one = loss_at(point) == "hinge";
  rate.errata.emplace_back(
      "E6: Xiang and Zhou (2009), Lemma 2, misprints two of its terms; Theorem 3, used here, has them right.");
  return rate;
}

Rate xz_4(const TheoryPoint& point) {
  need_loss(point, "r-norm");
  const double v = r_norm_variance_power(point);
  Rate rate = zero_one_rate(point, v, 0.5);
  if (v < 1)
    rate.errata.emplace_back("E5: Xiang and Zhou (2009), Example 2, misprints this exponent's numerator, which is s.");
  return rate;
}

Rate xz_5(const TheoryPoint& point) {
  need_loss(point, "exp-hinge");
  return zero_one_rate(point, 0, 0.5);
}

}  // namespace svmrates::statements
