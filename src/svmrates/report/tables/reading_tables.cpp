#include "svmrates/report/tables/reading_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "svmrates/learners/methods.hpp"
#include "svmrates/report/names.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/schedules.hpp"
#include "svmrates/report/tables/table_builder.hpp"

namespace svmrates {
namespace {

std::string short_number(std::optional<double> value) { return value ? fmt::format("{:.4g}", *value) : ""; }

}  // namespace

ReadingTable rate_table(const StudyResult& result) {
  TableBuilder table;
  for (std::size_t index = 0; index < result.cells.size(); ++index) {
    const CellResult& outcome = result.cells[index];
    const Cell& cell = outcome.cell;
    const Exponents known = cell.exponents();
    for (const RateRow& row : outcome.rows) {
      if (!outcome.shows(row)) continue;
      table.put_number("cell", std::to_string(index + 1));
      table.put("family", cell.family());
      table.put_number("d", std::to_string(cell.distribution->dimension()));
      table.put_number("alpha", short_number(known.alpha));
      table.put_number("kappa", short_number(known.kappa));
      table.put("learner", cell.learner_name(), cell.learner_name() != kDefaultMethod);
      table.put("loss", cell.has_loss ? cell.loss->name() : "", !cell.loss->is_hinge());
      const std::string title = cell.schedule_title();
      const bool is_sources = cell.source && title == cell.source->theorem;
      const std::string schedule = is_sources ? theorem_name(cell, title) : title;
      table.put("schedule", schedule);
      table.put("settings", cell.settings);
      table.put("summary", to_string(cell.spec.general.at("summary")), cell.statistic.quantile.has_value());
      table.put("risk", row.risk);
      const std::string theorem = theorem_name(cell, row.theorem);
      table.put("theorem", theorem, !schedule.starts_with(theorem));
      table.put_number("s", short_number(smoothness_used(cell, row.theorem)));
      table.put_verdict(outcome, row);
      table.put_number("failed", std::to_string(outcome.failed), outcome.failed > 0);
      table.put_number("missing", std::to_string(outcome.missing), outcome.missing > 0);
    }
  }
  return table.finish();
}

ReadingTable pair_table(const StudyResult& result) {
  const CellNames names(result);
  TableBuilder table;
  for (const PairedSlopes& pair : result.pairs) {
    table.put("pair", names.of(pair));
    table.put("risk", pair.risk);
    table.put_slope("difference in beta", pair.difference);
  }
  return table.finish();
}

ReadingTable schedule_table(const StudyResult& result) {
  const std::vector<Hyperparameter> columns = hyperparameters_in(result);
  TableBuilder table;
  for (const CellResult& outcome : result.cells) {
    const std::optional<Schedule>& schedule = outcome.cell.schedule;
    if (!schedule || !outcome.cell.runs()) continue;
    table.put_number("cell", std::to_string(cell_number(result, outcome)));
    table.put("learner", outcome.cell.learner_name(), outcome.cell.learner_name() != kDefaultMethod);
    table.put("schedule", outcome.cell.schedule_title());
    for (const Hyperparameter& one : columns)
      table.put_number(one.exponent_symbol(), short_number(exponent_of(outcome, one.name)));
    for (const Hyperparameter& one : columns)
      table.put_number(one.constant_symbol(), short_number(constant_of(outcome, one.name)));
    table.put("constants", schedule->calibrated() ? "oracle" : "given");
  }
  return table.finish();
}

ReadingTable provenance_table(const StudyResult& result) {
  TableBuilder table;
  for (const Provenance& run : result.provenance) {
    for (const char* key : {"time", "version", "commit", "compiler", "cpu", "simd"}) {
      table.put(key, run.contains(key) ? run.at(key) : "");
    }
  }
  return table.finish();
}

std::vector<std::string> study_notes(const StudyResult& result) {
  std::vector<std::string> order;
  std::map<std::string, std::set<std::size_t>> concerned;
  for (std::size_t index = 0; index < result.cells.size(); ++index) {
    const CellResult& cell = result.cells[index];
    const auto add = [&](const std::string& note) {
      if (!concerned.contains(note)) order.push_back(note);
      concerned[note].insert(index + 1);
    };
    for (const RateRow& row : cell.rows) {
      if (row.note.empty() || !cell.shows(row)) continue;
      const bool of_cell = std::ranges::all_of(
          cell.rows, [&](const RateRow& other) { return other.note == row.note || !cell.shows(other); });
      add(of_cell ? row.note + "." : fmt::format("{}: {}.", row.risk, row.note));
    }
    std::ranges::for_each(cell.notes, add);
  }
  for (std::string& note : order) {
    const std::set<std::size_t>& cells = concerned[note];
    const bool all = cells.size() > 1 && cells.size() == result.cells.size();
    note = all ? fmt::format("All cells: {}", note)
               : fmt::format("Cell{} {}: {}", cells.size() > 1 ? "s" : "", number_ranges(cells), note);
  }
  return order;
}

std::vector<std::string> extension_lines(const StudyResult& result) {
  std::vector<std::string> lines;
  for (const auto& [time, changes] : result.extensions) {
    for (const auto& change : changes) lines.push_back(fmt::format("{:.19}Z {}", time, change));
  }
  return lines;
}

}  // namespace svmrates
