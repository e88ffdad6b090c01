#include "svmrates/report/resolved_config.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "svmrates/config/spec_json.hpp"

namespace svmrates {

// Sections that all cells have in common stand once, above the cases.
std::string resolved_config(const StudyResult& result) {
  using nlohmann::json;
  json cases = json::array();
  for (const CellResult& cell : result.cells) {
    if (!cell.cell.is_control()) cases.push_back(cell_to_json(cell.cell.spec));
  }
  json config{{"name", result.name}};
  const json first = cases.front();
  for (const auto& entry : first.items()) {
    const auto agrees = [&](const json& cell) { return cell.value(entry.key(), json()) == entry.value(); };
    if (!std::all_of(cases.begin(), cases.end(), agrees)) continue;
    config[entry.key()] = entry.value();
    for (json& cell : cases) cell.erase(entry.key());
  }
  if (cases.size() > 1) config["cases"] = cases;
  return config.dump(2, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace) + '\n';
}

}  // namespace svmrates
