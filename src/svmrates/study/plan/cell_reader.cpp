#include "svmrates/study/plan/cell_reader.hpp"

#include <fmt/ranges.h>

#include <set>

#include "svmrates/core/error.hpp"
#include "svmrates/core/text.hpp"
#include "svmrates/learners/command_learner.hpp"
#include "svmrates/study/plan/cell_theory.hpp"
#include "svmrates/study/plan/controls.hpp"
#include "svmrates/study/plan/keys.hpp"

namespace svmrates {
namespace {

// In d >= 2 the coarsest checkerboard already has so many cells that smaller samples learn nothing.
std::vector<std::size_t> default_sizes(int dimension) {
  std::vector<std::size_t> sizes;
  for (std::size_t n = dimension == 1 ? 256 : 2048; n <= 65536; n *= 2) sizes.push_back(n);
  return sizes;
}

Statistic read_statistic(Parameters& general, const Values& given) {
  const auto found = given.find("summary");
  if (found != given.end() && std::holds_alternative<double>(found->second)) {
    return {general.number("summary", Range::open(0, 1))};
  }
  return general.choice("summary", {"mean", "median"}, "mean") == "mean" ? Statistic{} : Statistic{0.5};
}

}  // namespace

CellReader::CellReader(const CellSpec& spec)
    : spec_(spec),
      sections_{Parameters("", spec.general),
                Parameters("distribution.", spec.distribution),
                Parameters("learner.", spec.learner),
                Parameters("schedule.", spec.schedule),
                Parameters("replicates.", spec.replicates),
                Parameters("expect.", spec.expect)} {}

void CellReader::read_general(Cell& cell) {
  Parameters& general = sections_[kGeneral];
  // Up to 2^53 - 1, every whole number in a config is read exactly.
  cell.seed = general.integer("seed", 0, (std::int64_t{1} << 53) - 1, 1);
  cell.statistic = read_statistic(general, spec_.general);
  cell.decompose = general.flag("decompose", false);
}

void CellReader::read_own_learner(Cell& cell, const CellContext& context) {
  Parameters& learner = sections_[kLearner];
  cell.model.loss = make_loss(learner);
  cell.method = spec_.own_learner;
  if (spec_.own_learner || !learner.has("command")) {
    learner.text("name", "own learner");
    return;
  }
  const std::string words = fmt::format("{}", fmt::join(learner.texts("command"), " "));
  learner.text("name", words);
  const std::filesystem::path folder = context.folder / learner.text("directory", ".");
  for (const char* key : {"files", "timeout"}) static_cast<void>(learner.has(key));
  if (context.restoring) return;
  if (!context.allow_commands) {
    throw InputError("learner.command starts a program, which needs --allow-commands, got {}", quote(words));
  }
  cell.method = make_command_learner(learner, folder);
  // So that the resolved config runs from wherever it is saved.
  cell.spec.learner["directory"] = std::filesystem::weakly_canonical(std::filesystem::absolute(folder)).string();
}

void CellReader::read_svm(Cell& cell) {
  cell.model = make_model_spec(sections_[kLearner], cell.distribution->dimension());
  cell.solver = read_solver_settings(sections_[kLearner]);
  if (auto tuning = read_tuning(sections_[kSchedule])) {
    cell.method = *std::move(tuning);
  } else {
    cell.method = read_power_schedule(sections_[kSchedule], cell.model);
  }
}

void CellReader::read_expectation(Cell& cell) {
  Parameters& expect = sections_[kExpect];
  cell.expectation.tight = expect.choice("verdict", {"tight", "at-least"}, "at-least") == "tight";
  cell.expectation.tolerance = expect.number("tolerance", Range::non_negative(), cell.expectation.tolerance);
  if (expect.has("risk")) cell.expectation.risk = expect.choice("risk", {"zero-one", "surrogate"});
}

Cell CellReader::read(const CellContext& context) {
  Cell cell{.spec = spec_};
  cell.spec.learner.clear();
  read_general(cell);
  cell.distribution = make_distribution(sections_[kDistribution]);
  cell.distribution_identity = sections_[kDistribution].identity();
  const bool named = context.restoring && spec_.learner.contains("name");
  if (spec_.own_learner || sections_[kLearner].has("command") || named) {
    read_own_learner(cell, context);
  } else {
    read_svm(cell);
  }
  if (cell.spec.sizes.empty()) cell.spec.sizes = default_sizes(cell.distribution->intrinsic_dimension());
  cell.replicates = read_replicate_rule(sections_[kReplicates]);
  read_expectation(cell);
  attach_theory(cell, sections_[kSchedule], sections_[kExpect]);
  if (cell.is_control()) apply_control(cell);
  if (cell.decompose && (cell.power_schedule() == nullptr || cell.model.hard_margin || cell.model.offset ||
                         !cell.model.kernel->positive_definite())) {
    throw InputError(
        "decompose needs an SVM with a power schedule, a positive definite kernel, a soft margin and no offset, got "
        "true without them");
  }

  cell.spec.general = sections_[kGeneral].resolved();
  cell.spec.distribution = sections_[kDistribution].resolved();
  cell.spec.learner.merge(Values(sections_[kLearner].resolved()));
  cell.spec.schedule = sections_[kSchedule].resolved();
  cell.spec.replicates = sections_[kReplicates].resolved();
  if (!spec_.expect.empty()) cell.spec.expect = sections_[kExpect].resolved();
  if (!context.restoring) assign_keys(cell, sections_[kLearner].identity());
  return cell;
}

void CellReader::learn_keys(const CellReader& other) {
  for (const Section section : {kDistribution, kLearner, kSchedule}) {
    for (const auto& key : other.sections_[section].asked()) static_cast<void>(sections_[section].has(key));
  }
}

void CellReader::reject_unknown() const {
  // The caller took the theorems out of this section, but a misspelling of their keys is still in it.
  Parameters schedule = sections_[kSchedule];
  for (const char* key : {"theorem", "compare"}) static_cast<void>(schedule.has(key));
  schedule.reject_unknown();
  for (const Section section : {kGeneral, kDistribution, kLearner, kReplicates, kExpect}) {
    sections_[section].reject_unknown();
  }
}

std::vector<Cell> read_cells(const std::vector<CellSpec>& specs, const CellContext& context) {
  std::vector<Cell> cells;
  std::vector<CellReader> readers;
  CellReader all({});
  std::set<decltype(CellSpec{}.stated())> seen;
  cells.reserve(specs.size());  // `seen` refers into the cells
  for (const CellSpec& spec : specs) {
    CellReader& reader = readers.emplace_back(spec);
    cells.push_back(with_error_context(spec.origin, [&] { return reader.read(context); }));
    all.learn_keys(reader);
    if (!seen.insert(cells.back().spec.stated()).second) cells.pop_back();
  }
  for (std::size_t i = 0; i < specs.size(); ++i) {
    readers[i].learn_keys(all);
    with_error_context(specs[i].origin, [&] { readers[i].reject_unknown(); });
  }
  return cells;
}

}  // namespace svmrates
