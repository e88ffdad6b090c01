#include "svmrates/analysis/geometric_noise.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "svmrates/analysis/boundary_distance.hpp"
#include "svmrates/analysis/power_law.hpp"
#include "svmrates/risk/population.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kDistancePoints = 1 << 14;
constexpr std::size_t kNearestTerms = 16;
constexpr double kMostDoubt = 0.05;
constexpr double kBelowAnyPower = 1e-250;

// A tiny margin that came from subtracting 1 from 2 eta is a small multiple of the last digit of 1.
bool has_few_digits(double margin) { return std::abs(margin) < 1e-13 && std::fmod(margin, 0x1p-53) == 0; }

}  // namespace

GeometricNoise::GeometricNoise(const Distribution& distribution) : dimension_(distribution.intrinsic_dimension()) {
  const Distribution& own = distribution.intrinsic();
  side_ = own.bounds().high[0] - own.bounds().low[0];
  const std::vector<Stratum> strata = own.strata(1e-10 * side_);
  const std::size_t points = std::bit_ceil(kDistancePoints / strata.size() / (1 + dimension_ / 32));
  for (std::size_t s = 0; s < strata.size(); ++s) {
    Nodes nodes{.x = {.dimension = dimension_}};
    append_stratum_nodes(strata[s], points, s, nodes);
    const std::vector<double> distances = boundary_distances(own, nodes);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const double stake = nodes.weight[i] * std::abs(nodes.margin[i]);
      if (stake == 0) continue;
      (nodes.margin[i] > 0 ? has_positive_ : has_negative_) = true;
      terms_.push_back({distances[i] * distances[i], stake, has_few_digits(nodes.margin[i])});
    }
  }
  std::ranges::stable_sort(terms_, {}, &Term::square_distance);
  for (std::size_t i = 0; i < std::min(kNearestTerms, terms_.size()); ++i) terms_[i].doubtful = true;
}

double GeometricNoise::operator()(double t) const {
  double total = 0;
  for (const Term& term : terms_) {
    if (term.square_distance > 700 * t) break;
    total += term.stake * std::exp(-term.square_distance / t);
  }
  return total;
}

double GeometricNoise::doubtful_share(double t) const {
  double total = 0;
  for (const Term& term : terms_) total += term.doubtful ? term.stake * std::exp(-term.square_distance / t) : 0;
  return total / (*this)(t);
}

std::optional<Estimate> GeometricNoise::exponent() const {
  if (!has_positive_ || !has_negative_) return std::nullopt;
  const double high = side_ * side_;
  double low = high;
  while (low > 1e-16 * high && !(doubtful_share(low / 2) > kMostDoubt)) {
    low /= 2;
    if ((*this)(low) < kBelowAnyPower) return Estimate{kInfinity, 0};
  }
  if (low == high) return std::nullopt;
  const Estimate power = limiting_power(std::cref(*this), low, high);
  return Estimate{2 * power.value / dimension_, 2 * power.error / dimension_};
}

}  // namespace svmrates
