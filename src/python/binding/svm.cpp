// One SVM fit, and the function that its coefficients define.
#include <cmath>

#include "binding.hpp"
#include "svmrates/svm/expansion.hpp"

namespace svmrates::python {
namespace {

using namespace py::literals;

constexpr double kMostIterations = 1e15;

// Minimises |f|^2 / 2 + sum_i costs[i] hinge(y_i f(x_i)), which is the library's problem at lambda = 1/2.
py::dict fit_svm(const py::buffer& x, int dimension, const py::buffer& y, const py::buffer& costs, const Values& model,
                 double gamma, double gap, double max_iterations) {
  const Sample sample{to_points(x, dimension), from_buffer<std::int8_t>(y), from_buffer<double>(costs)};
  const ModelSpec spec = make_model_spec(model, dimension);
  const auto iterations = Range::closed(0, kMostIterations).require("max_iter", max_iterations);
  const FitOptions options{.gap = gap, .max_iterations = static_cast<std::int64_t>(iterations)};
  const FitResult result = without_gil([&] { return fit(sample, spec, 0.5, gamma, options); });
  // A polynomial is fitted through its monomials, whose values a sum of kernels may fail to reproduce.
  std::vector<double> values;
  if (spec.kernel->as_polynomial(gamma)) values = without_gil([&] { return result.function->evaluate(sample.x); });
  return py::dict("coefficients"_a = to_buffer(result.dual_coefficients), "offset"_a = result.offset,
                  "taps"_a = result.taps, "gap"_a = result.gap, "iterations"_a = result.iterations,
                  "finished"_a = result.finished(), "status"_a = to_string(result.stop_reason),
                  "polynomial_values"_a = to_buffer(values));
}

class Expansion {
 public:
  Expansion(const py::buffer& centres, int dimension, const py::buffer& weights, double offset, const Values& model,
            double gamma, int taps)
      : dimension_(dimension) {
    Points points = to_points(centres, dimension);
    const std::vector<double> numbers = from_buffer<double>(weights);
    function_ = without_gil([&] {
      return make_expansion(std::move(points), numbers, offset, make_model_spec(model, dimension), gamma, taps);
    });
  }

  [[nodiscard]] py::bytearray evaluate(const py::buffer& x) const {
    const Points points = to_points(x, dimension_);
    return to_buffer(without_gil([&] { return function_->evaluate(points); }));
  }

 private:
  int dimension_;
  std::shared_ptr<const DecisionFunction> function_;
};

}  // namespace

void bind_svm(py::module_& module) {
  module.def("fit_svm", fit_svm);
  py::class_<Expansion>(module, "Expansion")
      .def(py::init<const py::buffer&, int, const py::buffer&, double, const Values&, double, int>())
      .def("evaluate", &Expansion::evaluate);
}

}  // namespace svmrates::python
