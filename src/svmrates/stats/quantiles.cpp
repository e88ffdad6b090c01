#include "svmrates/stats/quantiles.hpp"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace svmrates {
namespace {

using DoubleOnly = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace

double student_factor(double degrees_of_freedom) {
  return quantile(boost::math::students_t_distribution<double, DoubleOnly>(degrees_of_freedom), 0.975);
}

double fisher_tail(double ratio, double numerator_degrees, double denominator_degrees) {
  const boost::math::fisher_f_distribution<double, DoubleOnly> law(numerator_degrees, denominator_degrees);
  return cdf(complement(law, ratio));
}

double binomial_cdf(double successes, double trials, double chance) {
  return cdf(boost::math::binomial_distribution<double, DoubleOnly>(trials, chance), successes);
}

double normal_upper_point(double tail) {
  return quantile(complement(boost::math::normal_distribution<double, DoubleOnly>(), tail));
}

}  // namespace svmrates
