// The families whose boundary is the plane x1 = 1/2, with nothing, a gap or pure noise between the classes.

#include "svmrates/core/error.hpp"
#include "svmrates/distributions/families.hpp"
#include "svmrates/distributions/layered.hpp"

namespace svmrates {
namespace {

// A family that has one value of an exponent accepts that value.
void read_fixed_exponent(Parameters& parameters, const std::string& key, double only, std::string_view family) {
  const double given = parameters.number(key, Range::closed(-kInfinity, kInfinity), only);
  if (given != only) {
    throw InputError("{} must be {} in the family \"{}\", got {}", parameters.field(key), only, family, given);
  }
}

}  // namespace

std::shared_ptr<const Distribution> make_flat(Parameters& parameters) {
  const int dimension = read_dimension(parameters);
  return std::make_shared<Layered>(dimension, read_noise(parameters, dimension));
}

// x is uniform outside the gap, so m = 1 and g = 1/kappa.
std::shared_ptr<const Distribution> make_separated(Parameters& parameters) {
  const int dimension = read_dimension(parameters);
  read_fixed_exponent(parameters, "alpha", kInfinity, "separated");
  const double kappa = read_kappa(parameters, kInfinity);
  const double amplitude = read_amplitude(parameters);
  const double gap = parameters.number("gap", Range::open(0, 1), 0.2);
  const Noise noise{.g = 1 / kappa, .amplitude = amplitude, .exponents = noise_exponents(kInfinity, kappa, amplitude)};
  return std::make_shared<Layered>(dimension, noise, Band{.width = gap});
}

// eta = 1/2 on a band with mass, so no kappa > 0 holds. Only m + g matters to alpha; it is split evenly.
std::shared_ptr<const Distribution> make_plateau(Parameters& parameters) {
  const int dimension = read_dimension(parameters);
  const double alpha = read_finite_alpha(parameters);
  read_fixed_exponent(parameters, "kappa", 0, "plateau");
  const double amplitude = read_amplitude(parameters);
  const double width = parameters.number("width", Range::open(0, 1), 0.2);
  const double power = alpha * dimension / 2;
  const Noise noise{.m = power, .g = power, .amplitude = amplitude, .exponents = noise_exponents(alpha, 0, amplitude)};
  return std::make_shared<Layered>(dimension, noise, Band{.width = width, .mass = width});
}

}  // namespace svmrates
