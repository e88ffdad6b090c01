#include "svmrates/study/plan/cell.hpp"

#include <fmt/format.h>

#include "svmrates/learners/methods.hpp"
#include "svmrates/study/plan/laws.hpp"

namespace svmrates {

Exponents Cell::exponents() const { return laws->exponents(); }

std::string Cell::learner_name() const {
  return spec.learner.contains("name") ? to_string(spec.learner.at("name")) : learner->name();
}

std::string Cell::schedule_title() const {
  if (tuning) return to_string(spec.schedule.at("tuning"));
  if (!schedule) return "";
  const std::string exponents = schedule->exponents_text();
  if (!learner->own_exponents(1, 1).empty()) {
    return is_control() ? "control: " + spec.control : schedule->overridden ? "overridden: " + exponents : "";
  }
  std::string name = source ? source->theorem : exponents;
  if (is_control()) return fmt::format("{} (control: {})", name, spec.control);
  return source && schedule->overridden ? fmt::format("{} (overridden: {})", name, exponents) : name;
}

std::string Cell::schedule_name() const {
  std::string title = schedule_title();
  if (learner_name() == kDefaultMethod && !title.empty()) return title;
  return title.empty() ? learner_name() : fmt::format("{}, {}", learner_name(), title);
}

Rng Cell::stream(std::string_view purpose, std::size_t n, std::size_t replicate) const {
  return make_stream(
      {.seed = seed, .purpose = purpose, .subject = distribution_identity, .n = n, .replicate = replicate});
}

std::shared_ptr<const Distribution> Cell::law(std::size_t index, std::size_t n, std::size_t replicate,
                                              std::string_view purpose) const {
  const Law& chosen = laws->all.at(index);
  return chosen.with_signs(chosen.scale ? stream(fmt::format("{} signs", purpose), n, replicate)() : 0);
}

Sample Cell::draw(std::size_t n, std::size_t replicate, std::string_view purpose) const {
  Rng rng = stream(purpose, n, replicate);
  return law(0, n, replicate, purpose)->draw(n, rng);
}

}  // namespace svmrates
