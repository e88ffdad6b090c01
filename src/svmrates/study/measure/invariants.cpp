#include "svmrates/study/measure/invariants.hpp"

#include <fmt/format.h>

#include "svmrates/learners/learning_method.hpp"

namespace svmrates {
namespace {

// An integration error is about two standard errors, which chance exceeds too often among millions of fits.
constexpr double kErrorsOfSlack = 3;

}  // namespace

std::optional<std::string> violated_inequality(const Cell& cell, const Trained& trained, const ExcessRisk& risk,
                                               const Distribution* law) {
  const Distribution& distribution = law != nullptr ? *law : *cell.distribution;
  const Loss& loss = *cell.loss;
  const Exponents known = distribution.exponents();
  const auto at_most = [](const Estimate& excess) { return (1 + 1e-9) * excess.value + kErrorsOfSlack * excess.error; };
  const double zero_one = risk.zero_one.value - kErrorsOfSlack * risk.zero_one.error - risk.resolution;
  std::vector<Inequality> inequalities{
      {"comparison inequality", zero_one, loss.zero_one_bound(at_most(risk.surrogate))},
      {"comparison inequality for the clipped function", zero_one, loss.zero_one_bound(at_most(risk.clipped))},
      {"comparison inequality under the margin condition", zero_one,
       loss.zero_one_bound_under_margin(at_most(risk.clipped),
                                        {known.kappa, known.tsybakov_constant, known.margin_bound})}};
  for (const Inequality& own : cell.learner->inequalities(trained, risk, distribution.bounds()))
    inequalities.push_back(own);
  for (const auto& [name, left, right] : inequalities) {
    if (left > right) return fmt::format("the {} fails: {:.6g} > {:.6g}", name, left, right);
  }
  return std::nullopt;
}

}  // namespace svmrates
