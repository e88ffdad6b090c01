#include <cmath>
#include <nlohmann/json.hpp>

#include "svmrates/report/phrases.hpp"
#include "svmrates/report/tables/reading_tables.hpp"
#include "svmrates/report/tables/summary.hpp"

namespace svmrates {
namespace {

using nlohmann::json;

json json_number(std::optional<double> value) {
  if (!value) return nullptr;
  return std::isinf(*value) ? json("inf") : json(*value);
}

json json_of(const CellResult& outcome, const RateRow& row) {
  const Cell& cell = outcome.cell;
  const Slope slope = outcome.fit_of(row).slope.value_or(Slope{kNaN, kNaN, kNaN});
  return {{"family", cell.family()},
          {"dimension", cell.distribution->dimension()},
          {"alpha", json_number(cell.exponents().alpha)},
          {"kappa", json_number(cell.exponents().kappa)},
          {"loss", cell.loss->name()},
          {"learner", cell.learner_name()},
          {"schedule", cell.schedule_name()},
          {"settings", cell.settings},
          {"risk", row.risk},
          {"theorem", row.theorem},
          {"s", json_number(smoothness_used(cell, row.theorem))},
          {"theory", json_number(row.theory)},
          {"beta", slope.beta},
          {"low", slope.low},
          {"high", slope.high},
          {"verdict", row.verdict_name()},
          {"fits", outcome.fits},
          {"failed", outcome.failed},
          {"note", row.note}};
}

std::string document(const json& value) {
  return value.dump(2, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string summary_json(const StudyResult& result) {
  json rates = json::array();
  for (std::size_t index = 0; index < result.cells.size(); ++index) {
    for (const RateRow& row : result.cells[index].rows) {
      rates.push_back(json_of(result.cells[index], row));
      rates.back()["cell"] = index + 1;
    }
  }
  json pairs = json::array();
  for (const auto& [first, second, risk, difference] : result.pairs) {
    pairs.push_back({{"first_cell", first + 1},
                     {"second_cell", second + 1},
                     {"risk", risk},
                     {"difference", difference.beta},
                     {"low", difference.low},
                     {"high", difference.high}});
  }
  return document({{"name", result.name},
                   {"fits", result.fits()},
                   {"failed", result.failed()},
                   {"missing", result.missing()},
                   {"rates", rates},
                   {"pairs", pairs},
                   {"notes", study_notes(result)},
                   {"extensions", extension_lines(result)}});
}

std::string provenance_json(const StudyResult& result) { return document(result.provenance); }

}  // namespace svmrates
