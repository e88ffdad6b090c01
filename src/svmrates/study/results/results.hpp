#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "svmrates/stats/verdict.hpp"
#include "svmrates/study/plan/plan.hpp"

namespace svmrates {

// One quantity along n. `risk` is "zero-one" or "surrogate"; under `decompose` also "approximation", "estimation"
// and "regularised-estimation"; and "surrogate-clipped" or "surrogate-unclipped" if theorems differ on which they
// bound.
struct RiskCurve {
  std::string risk = {};
  RateFit fit = {};
};

// One curve beside one theorem: a row of rates.csv.
struct RateRow {
  std::string risk = {};
  std::size_t curve = 0;  // in the cell's curves
  std::string theorem = {};
  std::optional<double> theory = {};    // absent if the theorem does not apply, or does not bound this risk
  std::optional<Verdict> verdict = {};  // absent without `theory`: "n/a"
  std::optional<double> log_allowance = {};
  bool gated = false;     // `expect` covers it
  std::string note = {};  // why it is n/a or has no slope; how it vanishes or decays

  [[nodiscard]] std::string verdict_name() const { return verdict ? to_string(*verdict) : "n/a"; }
};

struct SizeResult {
  std::size_t n = 0;
  std::size_t planned = 0;
  std::vector<const FitRecord*> fits = {};  // the planned ones that are stored, failed ones too, by replicate
  const AuditRecord* audit = nullptr;
};

// How the tuned lambda_n ~ n^-a and gamma_n ~ n^b move, by their geometric means. Each `beta` is a, or b.
struct ChosenExponents {
  std::optional<Slope> lambda = {};
  std::optional<Slope> gamma = {};
};

struct CellResult {
  Cell cell = {};
  std::optional<Hyperparameters> constants = {};  // c1 and c2 of a power schedule
  const CalibrationRecord* calibration = nullptr;
  std::vector<SizeResult> sizes = {};
  std::vector<RiskCurve> curves = {};
  std::vector<RateRow> rows = {};
  std::optional<ChosenExponents> chosen = {};
  std::optional<PrecisionState> precision = {};
  std::optional<double> minimax = {};
  std::size_t fits = 0;  // stored, failed ones too
  std::size_t failed = 0;
  std::size_t missing = 0;
  std::vector<std::string> notes = {};  // what a reader must know before quoting the rows, as sentences

  [[nodiscard]] const RateFit& fit_of(const RateRow& row) const { return curves[row.curve].fit; }
};

// The slope of one cell less that of another, on the samples that both have.
struct PairedSlopes {
  std::size_t first = 0;
  std::size_t second = 0;
  std::string risk = {};
  Slope difference = {};
};

// What changed between two runs in one folder.
struct Extension {
  std::string time = {};
  std::vector<std::string> changes = {};
};

struct StudyResult {
  std::string name = {};
  std::vector<CellResult> cells = {};
  std::vector<PairedSlopes> pairs = {};
  std::vector<Extension> extensions = {};
  std::vector<Provenance> provenance = {};      // of each run that changed the plan, the program or the machine
  std::shared_ptr<const Records> records = {};  // owns what the pointers above point to

  [[nodiscard]] std::size_t fits() const;
  [[nodiscard]] std::size_t failed() const;
  [[nodiscard]] std::size_t missing() const;
  [[nodiscard]] bool finished() const { return missing() == 0; }
};

// Slopes and verdicts for a stored plan, from whichever of its fits are stored.
StudyResult analyse(const PlanRecord& plan, std::shared_ptr<const Records> records);

}  // namespace svmrates
