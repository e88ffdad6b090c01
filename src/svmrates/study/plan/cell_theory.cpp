#include "svmrates/study/plan/cell_theory.hpp"

#include <cmath>
#include <map>

#include "svmrates/core/error.hpp"
#include "svmrates/core/limits.hpp"

namespace svmrates {
namespace {

constexpr Range kExponentRange = Range::closed(-8, 8);

// A theorem may be applied with any exponent up to the true one.
std::optional<double> read_at_most(Parameters& schedule, const std::string& key, std::optional<double> truth) {
  const Range range{0, truth.value_or(kInfinity), /*includes_low=*/key == "kappa", /*includes_high=*/true};
  const auto assumed = schedule.optional_number(key, range);
  return assumed ? assumed : truth;
}

TheoryPoint read_point(const Cell& cell, Parameters& schedule) {
  const Distribution& distribution = *cell.distribution;
  const Loss& loss = *cell.model.loss;
  Exponents known = distribution.exponents();
  TheoryPoint point{.dimension = distribution.intrinsic_dimension(), .loss = loss.name(), .r = loss.power()};
  if (schedule.has("dimension")) {
    point.dimension = static_cast<int>(schedule.integer("dimension", point.dimension, limits::kDimension));
    // The definition fixes only the product alpha d.
    if (known.alpha) *known.alpha *= static_cast<double>(distribution.intrinsic_dimension()) / point.dimension;
  }
  point.alpha = read_at_most(schedule, "alpha", known.alpha);
  point.kappa = read_at_most(schedule, "kappa", known.kappa);
  point.s = read_at_most(schedule, "s", distribution.smoothness(loss));
  point.p = schedule.optional_number("p", Range::open(0, 2));
  point.zeta = schedule.optional_number("zeta", Range::positive());
  return point;
}

Comparison consult(const TheoremSpec& spec, const TheoryPoint& point, const std::string& field) {
  std::shared_ptr<const Theorem> theorem;
  if (const auto* name = std::get_if<std::string>(&spec)) {
    theorem = find_theorem(*name, field);
  } else {
    Parameters parameters(field + ".", std::get<Values>(spec));
    theorem = make_user_theorem(parameters);
    parameters.reject_unknown();
  }
  return {theorem->name(), theorem->citation(), theorem->at(point)};
}

// The papers' main theorem for the loss.
std::optional<Comparison> consult_default(const TheoryPoint& point) {
  const std::map<std::string, std::string> by_loss{
      {"hinge", "jankova-9"}, {"least-squares", "xz-1"}, {"r-norm", "xz-4"}, {"exp-hinge", "xz-5"}};
  const auto found = by_loss.find(point.loss);
  if (found == by_loss.end()) return std::nullopt;
  return consult(found->second, point, "schedule.theorem");
}

std::string why_no_schedule(const Cell& cell) {
  if (!cell.source) return fmt::format("no built-in theorem covers the {} loss", cell.point.loss);
  const Comparison& source = *cell.source;
  return fmt::format("{}: {}", source.theorem, source.claim.rate ? "has no schedule" : source.claim.obstacle);
}

void settle_exponents(Cell& cell, PowerSchedule& power, std::optional<double> a, std::optional<double> b) {
  const ScheduleExponents* promised = cell.source ? cell.source->schedule() : nullptr;
  const SearchSpace idle = without_idle_axes({}, cell.model);
  if (!a && idle.fixed_lambda) a = 0;
  if (!b && idle.fixed_gamma) b = 0;
  if (promised == nullptr && !(a && b)) {
    cell.obstacle = why_no_schedule(cell);
    return;
  }
  power.exponents = {a ? *a : promised->lambda_exponent, b ? *b : promised->gamma_exponent};
  power.overridden = promised == nullptr ||
                     std::abs(power.exponents.lambda_exponent - promised->lambda_exponent) > 1e-9 ||
                     std::abs(power.exponents.gamma_exponent - promised->gamma_exponent) > 1e-9;
}

}  // namespace

void attach_theory(Cell& cell, Parameters& schedule, Parameters& expect) {
  const CellSpec& spec = cell.spec;
  auto* power = std::get_if<PowerSchedule>(&cell.method);
  cell.point = read_point(cell, schedule);
  if (power != nullptr) cell.point.a = schedule.optional_number("lambda_exponent", kExponentRange);

  if (spec.theorem) {
    cell.source = consult(*spec.theorem, cell.point, "schedule.theorem");
  } else if (cell.is_svm()) {
    cell.source = consult_default(cell.point);
  }
  if (power != nullptr) {
    settle_exponents(cell, *power, cell.point.a, schedule.optional_number("gamma_exponent", kExponentRange));
  }
  // A default that does not apply is no concern of a user who never asked for it.
  if (!spec.theorem && cell.runs() && cell.source && !cell.source->claim.rate) cell.source.reset();

  for (const auto& theorem : spec.compare) cell.comparisons.push_back(consult(theorem, cell.point, "compare"));
  if (const auto beta = expect.optional_number("beta", Range::finite())) {
    const bool surrogate = cell.expectation.risk == "surrogate";
    const Rate stated{.beta = *beta,
                      .risk = surrogate ? BoundedRisk::surrogate : BoundedRisk::zero_one,
                      .bounds_zero_one = !surrogate};
    cell.comparisons.push_back({"stated", "the config's expect.beta", {.rate = stated}});
  }
  if (cell.comparisons.empty() && cell.source) cell.comparisons.push_back(*cell.source);
}

}  // namespace svmrates
