#include "svmrates/study/plan/labels.hpp"

#include <fmt/ranges.h>

#include <map>
#include <set>

namespace svmrates {
namespace {

using Settings = std::map<std::string, std::string>;

// A cell's settings, less those that tables show anyway.
Settings settings_of(const Cell& cell) {
  const CellSpec& spec = cell.spec;
  Settings settings{{"sizes", fmt::format("{}..{}", spec.sizes.front(), spec.sizes.back())}};
  const auto collect = [&](const Values& values, const std::set<std::string>& shown, const std::string& prefix) {
    for (const auto& [key, value] : values) {
      if (!shown.contains(key)) settings[settings.contains(key) ? prefix + key : key] = to_string(value);
    }
  };
  collect(spec.general, {"decompose"}, "");
  collect(spec.distribution, {"family", "dimension", "alpha", "kappa"}, "");
  collect(spec.learner, {"loss", "name", "directory", "files", "timeout"}, "learner.");
  collect(spec.schedule, {"tuning", "lambda_exponent", "gamma_exponent"}, "schedule.");
  return settings;
}

std::string base_label(const Cell& cell) {
  const Exponents known = cell.distribution->exponents();
  std::string label = fmt::format("{} d={}", cell.family(), cell.distribution->dimension());
  if (known.alpha) label += fmt::format(" alpha={:.4g}", *known.alpha);
  if (known.kappa) label += fmt::format(" kappa={:.4g}", *known.kappa);
  return fmt::format("{}, {}, {}", label, cell.model.loss->name(), cell.schedule_name());
}

}  // namespace

// A setting is shown where it differs between cells that would otherwise have the same label.
void label_cells(std::vector<Cell>& cells) {
  std::map<std::string, std::vector<Cell*>> alike;
  for (Cell& cell : cells) alike[base_label(cell)].push_back(&cell);
  for (const auto& [label, group] : alike) {
    std::map<std::pair<std::string, std::string>, std::size_t> holders;
    for (const Cell* cell : group) {
      for (const auto& setting : settings_of(*cell)) ++holders[setting];
    }
    for (Cell* cell : group) {
      std::vector<std::string> shown;
      for (const auto& setting : settings_of(*cell)) {
        if (holders[setting] < group.size()) shown.push_back(fmt::format("{}={}", setting.first, setting.second));
      }
      cell->settings = fmt::format("{}", fmt::join(shown, " "));
      cell->label = shown.empty() ? label : fmt::format("{}, {}", label, cell->settings);
    }
  }
}

}  // namespace svmrates
