#include "svmrates/stats/quantiles.hpp"

#include <boost/math/distributions/fisher_f.hpp>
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

}  // namespace svmrates
