#include "svmrates/study/plan/controls.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace svmrates {
namespace {

// Factors on the schedule's two exponents and on both of its constants.
struct Control {
  std::string_view name;
  double lambda_exponent;
  double gamma_exponent;
  double constants;
};

constexpr std::array kControls{
    Control{"lambda held constant", 0, 1, 1}, Control{"gamma held constant", 1, 0, 1},
    Control{"exponents x 0.5", 0.5, 0.5, 1},  Control{"exponents x 1.5", 1.5, 1.5, 1},
    Control{"constants x 1/4", 1, 1, 0.25},   Control{"constants x 4", 1, 1, 4},
};
constexpr std::string_view kWrongTheorem = "wrong theorem";

// Of the built-in theorems that apply, the one whose beta is farthest from the cell's own.
std::optional<std::string> farthest_theorem(const Cell& cell) {
  if (cell.comparisons.empty() || !cell.comparisons.front().claim.rate) return std::nullopt;
  const double beta = cell.comparisons.front().claim.rate->beta;
  std::optional<std::string> farthest;
  double distance = 1e-9;
  for (const auto& theorem : built_in_theorems()) {
    const auto rate = theorem->at(cell.point).rate;
    if (rate && rate->upper_bound && std::abs(rate->beta - beta) > distance) {
      distance = std::abs(rate->beta - beta);
      farthest = theorem->name();
    }
  }
  return farthest;
}

}  // namespace

std::vector<CellSpec> controls_of(const Cell& cell) {
  std::vector<CellSpec> specs;
  if (!cell.runs() || cell.power_schedule() == nullptr) return specs;
  const auto [a, b] = cell.power_schedule()->exponents;
  for (const Control& control : kControls) {
    if (a * control.lambda_exponent == a && b * control.gamma_exponent == b && control.constants == 1) continue;
    specs.push_back(cell.spec);
    specs.back().control = control.name;
  }
  if (const auto theorem = farthest_theorem(cell)) {
    specs.push_back(cell.spec);
    specs.back().control = kWrongTheorem;
    specs.back().compare = {*theorem};
    specs.back().expect.erase("beta");
  }
  return specs;
}

void apply_control(Cell& cell) {
  const auto* control = std::ranges::find(kControls, cell.spec.control, &Control::name);
  if (control == kControls.end()) return;
  auto& power = std::get<PowerSchedule>(cell.method);
  power.exponents.lambda_exponent *= control->lambda_exponent;
  power.exponents.gamma_exponent *= control->gamma_exponent;
  power.constants_factor = control->constants;
}

}  // namespace svmrates
