#include "svmrates/study/measure/invariants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace svmrates {
namespace {

struct Inequality {
  const char* name;
  double left;
  double right;
};

// An integration error is about two standard errors, which chance exceeds too often among millions of fits.
constexpr double kErrorsOfSlack = 3;
// Above the grid kernel's error at the loosest settings.
constexpr double kNormSlack = 1.01;

// Xiang and Zhou's Proposition 3, for least squares: 2 C_T^(1/(kappa+2)) E^((kappa+1)/(kappa+2)), or E/h.
double least_squares_bound(const Exponents& known, double excess) {
  if (known.margin_bound) return excess / *known.margin_bound;
  if (!known.kappa || !known.tsybakov_constant) return kInfinity;
  const double share = 1 / (*known.kappa + 2);
  return 2 * std::pow(*known.tsybakov_constant, share) * std::pow(excess, 1 - share);
}

// The largest k(x, x) on a box, which every kernel here takes at the corner farthest from the origin.
double largest_diagonal_on(const Box& box, const Kernel& kernel, double gamma) {
  Points corner{.dimension = static_cast<int>(box.low.size())};
  for (std::size_t axis = 0; axis < box.low.size(); ++axis) {
    corner.coordinates.push_back(std::max(std::abs(box.low[axis]), std::abs(box.high[axis])));
  }
  return kernel.largest_diagonal(corner, gamma);
}

}  // namespace

std::optional<std::string> violated_inequality(const Cell& cell, const Trained& trained, const ExcessRisk& risk) {
  const Loss& loss = *cell.model.loss;
  const auto at_most = [](const Estimate& excess) { return (1 + 1e-9) * excess.value + kErrorsOfSlack * excess.error; };
  const double zero_one = risk.zero_one.value - kErrorsOfSlack * risk.zero_one.error - risk.resolution;
  std::vector<Inequality> inequalities{
      {"comparison inequality", zero_one, loss.zero_one_bound(at_most(risk.surrogate))},
      {"comparison inequality for the clipped function", zero_one, loss.zero_one_bound(at_most(risk.clipped))}};
  if (loss.name() == "least-squares") {
    inequalities.push_back({"comparison inequality under the margin condition", zero_one,
                            least_squares_bound(cell.distribution->exponents(), at_most(risk.clipped))});
  }
  if (cell.is_svm() && cell.model.kernel->positive_definite()) {
    // lambda |f|^2 <= primal <= optimum / (1 - gap), and f = 0 shows that optimum <= phi(0).
    if (!cell.model.hard_margin) {
      const double bound = std::sqrt(loss.value(0) / (trained.lambda * (1 - trained.gap)));
      inequalities.push_back({"norm bound", trained.norm, kNormSlack * bound});
    }
    if (!cell.model.offset) {
      const double diagonal = largest_diagonal_on(cell.distribution->bounds(), *cell.model.kernel, trained.gamma);
      inequalities.push_back(
          {"bound on |f(x)| by the norm", risk.largest_value, kNormSlack * std::sqrt(diagonal) * trained.norm + 1e-9});
    }
  }
  for (const auto& [name, left, right] : inequalities) {
    if (left > right) return fmt::format("the {} fails: {:.6g} > {:.6g}", name, left, right);
  }
  return std::nullopt;
}

}  // namespace svmrates
