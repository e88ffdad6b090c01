#include "svmrates/analysis/approximation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "svmrates/analysis/geometric_noise.hpp"
#include "svmrates/analysis/power_law.hpp"
#include "svmrates/core/error.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMaxWalk = 32;
constexpr double kClearRise = 1.01;  // A is known to 1%

using WidthRow = std::vector<ApproximationPoint>;

std::vector<double> sorted_distinct(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

std::vector<double> default_lambdas(int dimension) {
  std::vector<double> lambdas;
  for (int k = 6; k <= (dimension == 1 ? 12 : 10); ++k) lambdas.push_back(std::pow(10.0, -k / 2.0));
  return lambdas;
}

WidthRow::const_iterator least_error(const WidthRow& row) {
  return std::ranges::min_element(row, {}, [](const auto& point) { return point.regularised_error.value; });
}

bool is_clearly_worse(const ApproximationPoint& point, const WidthRow& row) {
  return point.regularised_error.value > kClearRise * least_error(row)->regularised_error.value;
}

// Doubles or halves gamma at the lower end of the row, until A has risen at both.
WidthRow walk_downhill(const std::function<ApproximationPoint(double)>& at, double start) {
  WidthRow row{at(start), at(2 * start)};
  while (row.size() < kMaxWalk && !(is_clearly_worse(row.front(), row) && is_clearly_worse(row.back(), row))) {
    if (row.front().regularised_error.value < row.back().regularised_error.value) {
      row.insert(row.begin(), at(row.front().gamma / 2));
    } else {
      row.push_back(at(2 * row.back().gamma));
    }
  }
  return row;
}

// The vertex of the parabola, in logarithms, through the least A and its neighbours.
BestWidth best_width(const WidthRow& row) {
  const auto least = least_error(row);
  if (!is_clearly_worse(row.front(), row) || !is_clearly_worse(row.back(), row)) {
    return {least->lambda, least->gamma, least->regularised_error.value, false};
  }
  const auto x = [&](int k) { return std::log(least[k].gamma / least->gamma); };
  const auto chord = [&](int k) {
    return std::log(least[k].regularised_error.value / least->regularised_error.value) / x(k);
  };
  const double curvature = (chord(1) - chord(-1)) / (x(1) - x(-1));
  const double vertex = curvature > 0 ? (x(1) - chord(1) / curvature) / 2 : 0;
  return {least->lambda, least->gamma * std::exp(vertex),
          least->regularised_error.value * std::exp(-curvature * vertex * vertex), true};
}

// A <= 3^d V_d (gamma/pi)^(d/2) lambda + 8 G(2d/gamma) holds on the unit ball, of volume V_d = pi^(d/2)/(d/2)!.
// Shrinking a box of radius R into it multiplies gamma by R^2 and leaves the second term.
void add_exact_bounds(const Distribution& distribution, std::vector<ApproximationPoint>& points) {
  const GeometricNoise noise(distribution);
  if (!noise.exponent()) return;
  const double d = distribution.dimension();
  const Box box = distribution.bounds();
  double square_radius = 0;
  for (std::size_t j = 0; j < box.low.size(); ++j) square_radius += std::pow((box.high[j] - box.low[j]) / 2, 2);
  for (ApproximationPoint& point : points) {
    const double norm_term = std::pow(9 * point.gamma * square_radius, d / 2) / std::tgamma(d / 2 + 1);
    point.exact_bound = norm_term * point.lambda + 8 * noise(2 * d / point.gamma);
  }
}

// lambda gamma^(d/2) + gamma^-decay is least where its terms balance.
std::vector<ApproximationClaim> approximation_claims(const Distribution& distribution, const Loss& loss) {
  const double d = distribution.intrinsic_dimension();
  std::vector<ApproximationClaim> claims;
  const auto add = [&](const char* theorem, double decay) {
    claims.push_back({theorem, 1 / (1 + d / (2 * decay)), 1 / (decay + d / 2)});
  };
  const Exponents known = distribution.exponents();
  if (known.alpha && loss.is_hinge()) add("jankova-8", *known.alpha * d / 2);
  if (const auto s = distribution.smoothness(loss); s && loss.has_bounded_minimiser()) {
    add("xz-2", *s / 2);
    if (loss.excess_is_squared_distance() && known.bounded_density) add("xz-2, bounded density", *s);
  }
  return claims;
}

void fit_exponents(ApproximationSweep& sweep) {
  std::vector<double> lambdas;
  std::vector<double> errors;
  std::vector<double> inverse_gammas;
  for (const BestWidth& best : sweep.best) {
    lambdas.push_back(best.lambda);
    errors.push_back(best.regularised_error);
    inverse_gammas.push_back(1 / best.gamma);
  }
  sweep.error_exponent = fit_power(lambdas, errors);
  if (std::ranges::all_of(sweep.best, &BestWidth::interior)) sweep.gamma_exponent = fit_power(lambdas, inverse_gammas);
}

}  // namespace

bool ApproximationPoint::violates_bound() const {
  return exact_bound && regularised_error.value - regularised_error.error > *exact_bound;
}

ApproximationSweep sweep_approximation(const Distribution& distribution, const ModelSpec& spec,
                                       const SweepOptions& options) {
  if (!spec.kernel->is_gaussian() || spec.offset || spec.hard_margin) {
    throw InputError("the approximation theorems need the gaussian kernel, with no offset and no hard margin");
  }
  std::vector<double> lambdas =
      sorted_distinct(options.lambdas.empty() ? default_lambdas(distribution.intrinsic_dimension()) : options.lambdas);
  std::ranges::reverse(lambdas);
  ApproximationSweep sweep;
  double start = std::pow(distribution.feature_length(), -2);
  for (const double lambda : lambdas) {
    const auto at = [&](double gamma) {
      const PopulationFit best = fit_population(distribution, spec, lambda, gamma);
      return ApproximationPoint{lambda, gamma, best.regularised_error, best.risk.surrogate, best.converged};
    };
    WidthRow row = options.gammas.empty() ? walk_downhill(at, start) : WidthRow{};
    for (const double gamma : sorted_distinct(options.gammas)) row.push_back(at(gamma));
    sweep.best.push_back(best_width(row));
    sweep.points.insert(sweep.points.end(), row.begin(), row.end());
    if (sweep.best.back().interior) start = std::exp2(std::round(std::log2(sweep.best.back().gamma)));
  }

  if (spec.loss->is_hinge() && &distribution.intrinsic() == &distribution) {
    add_exact_bounds(distribution, sweep.points);
  }
  fit_exponents(sweep);
  sweep.claims = approximation_claims(distribution, *spec.loss);
  for (ApproximationClaim& claim : sweep.claims) {
    if (sweep.error_exponent) claim.verdict = judge(*sweep.error_exponent, claim.error_exponent, options.tolerance);
  }
  return sweep;
}

}  // namespace svmrates
