#include "svmrates/study/plan/cell.hpp"

#include <fmt/format.h>

namespace svmrates {

std::string Cell::schedule_name() const {
  if (!is_svm()) return to_string(spec.learner.at("name"));
  const PowerSchedule* power = power_schedule();
  if (power == nullptr) return to_string(spec.schedule.at("tuning"));
  const std::string exponents =
      fmt::format("a={:.4g} b={:.4g}", power->exponents.lambda_exponent, power->exponents.gamma_exponent);
  std::string name = source ? source->theorem : exponents;
  if (is_control()) return fmt::format("{} (control: {})", name, spec.control);
  return source && power->overridden ? fmt::format("{} (overridden: {})", name, exponents) : name;
}

Rng Cell::stream(std::string_view purpose, std::size_t n, std::size_t replicate) const {
  return make_stream(
      {.seed = seed, .purpose = purpose, .subject = distribution_identity, .n = n, .replicate = replicate});
}

Sample Cell::draw(std::size_t n, std::size_t replicate, std::string_view purpose) const {
  Rng rng = stream(purpose, n, replicate);
  return distribution->draw(n, rng);
}

}  // namespace svmrates
