#include "svmrates/svm/model_spec.hpp"

#include <array>

#include "svmrates/core/error.hpp"
#include "svmrates/svm/grid/stencil.hpp"

namespace svmrates {
namespace {

struct SolverEntry {
  std::string_view name;
  Solver solver;
};

constexpr std::array kSolvers{SolverEntry{"auto", Solver::automatic}, SolverEntry{"grid", Solver::grid},
                              SolverEntry{"exact", Solver::exact}};

void check_combination(const ModelSpec& spec, const Parameters& parameters, int dimension) {
  const std::string loss = spec.loss->name();
  const std::string kernel = spec.kernel->name();
  if (spec.solver == Solver::grid && !spec.kernel->is_gaussian()) {
    throw InputError("{} grid needs the gaussian kernel, got {}; use exact or auto", parameters.field("solver"),
                     kernel);
  }
  if (spec.solver == Solver::grid && dimension > kMaxGridDimension) {
    throw InputError("{} grid needs at most {} dimensions, got {}; use exact or auto", parameters.field("solver"),
                     kMaxGridDimension, dimension);
  }
  if (spec.hard_margin && !spec.loss->is_hinge()) {
    throw InputError("a hard margin needs {} hinge, got {}", parameters.field("loss"), loss);
  }
  if (spec.kernel->positive_definite()) return;
  if (spec.hard_margin) {
    throw InputError("a hard margin needs a positive definite {}, got {}", parameters.field("kernel"), kernel);
  }
  // Only a loss of bounded slope keeps the dual coefficients bounded whatever the kernel.
  if (spec.loss->dual(2) > -kInfinity) {
    throw InputError("{} {} is not positive definite, so it needs {} hinge or logistic, got {}",
                     parameters.field("kernel"), kernel, parameters.field("loss"), loss);
  }
}

}  // namespace

std::string to_string(Solver solver) { return std::string(kSolvers.at(static_cast<std::size_t>(solver)).name); }

ModelSpec make_model_spec(Parameters& parameters, int dimension) {
  ModelSpec spec{.loss = make_loss(parameters),
                 .kernel = make_kernel(parameters),
                 .offset = parameters.flag("offset", false),
                 .hard_margin = parameters.flag("hard_margin", false),
                 .solver = parameters.pick("solver", kSolvers, "auto").solver};
  check_combination(spec, parameters, dimension);
  return spec;
}

ModelSpec make_model_spec(const Values& values, int dimension) {
  Parameters parameters("", values);
  ModelSpec spec = make_model_spec(parameters, dimension);
  parameters.reject_unknown();
  return spec;
}

}  // namespace svmrates
