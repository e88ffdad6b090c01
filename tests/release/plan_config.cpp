// Plans a config through the released names, and checks that the superseded members say what they did.
#include <iostream>

#include "svmrates/io/config.hpp"
#include "svmrates/study/calibration.hpp"
#include "svmrates/study/plan.hpp"
#include "svmrates/study/series.hpp"

int main(int /*argc*/, char** argv) {
  using namespace svmrates;
  const Plan plan = make_plan(load_config(argv[1]), {.controls = true, .allow_commands = true});
  for (const Cell& cell : plan.cells) {
    const FitRecord fit{.status = "converged", .at = {1, 2}, .excess_surrogate = 3, .excess_clipped = 3};
    const auto [lambda, gamma] = fit.at;
    bool sound = cell.is_svm() != cell.spec.learner.contains("command") && cell.model.loss != nullptr &&
                 lambda + gamma == fit.*surrogate_of(cell) && fit.status == "converged";
    if (const PowerSchedule* power = cell.power_schedule(); power != nullptr && cell.runs()) {
      const Hyperparameters first = typical_hyperparameters(cell, {}, 1000);
      const Hyperparameters second = typical_hyperparameters(cell, {}, 4000);
      sound = sound && std::abs(scheduled(first, power->exponents, 4).lambda / second.lambda - 1) < 1e-9 &&
              calibration_space(cell).n == power->pilot_size;
    }
    if (!sound) {
      std::cerr << argv[1] << ": " << cell.label << " has lost a released member\n";
      return 1;
    }
  }
}
