#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "svmrates/study/plan/cell.hpp"

// What a store holds. docs/store.md describes each record as it stands in the file.
namespace svmrates {

// Which program and machine ran a plan, and when: "version", "commit", "compiler", "cpu", "simd", "time", "command".
using Provenance = std::map<std::string, std::string>;

struct PlannedCell {
  CellSpec spec = {};
  CellKeys keys = {};
};

// A study as it was asked for. A store gets a new one whenever the config changes.
struct PlanRecord {
  std::string name = {};
  std::vector<PlannedCell> cells = {};
  Provenance provenance = {};
};

// The mean surrogate excess risk of one candidate on the pilot samples.
struct ProbeRecord {
  std::string key = {};
  Hyperparameters at = {};
  std::size_t replicates = 0;
  double risk = kNaN;
  double seconds = 0;
};

// The best candidate at the pilot size.
struct CalibrationRecord {
  std::string key = {};
  Hyperparameters at = {};
  double risk = kNaN;
  bool interior = true;
};

// The solver settings for one size, and how far tighter ones moved the excess risk of a sample.
struct AuditRecord {
  std::string key = {};
  std::size_t n = 0;
  int level = 0;
  double change = kNaN;  // relative
  bool passed = true;
};

// The minimiser over the whole population at one size's lambda and gamma.
struct PopulationRecord {
  std::string key = {};
  std::size_t n = 0;
  std::string status = {};
  double excess = kNaN;       // its surrogate excess risk: the approximation error
  double regularised = kNaN;  // A(lambda, gamma): that plus lambda |f|^2
  double error = kNaN;        // of both
};

struct FitRecord {
  std::string key = {};
  std::size_t n = 0;
  std::size_t replicate = 0;
  std::string status = {};
  std::string detail = {};  // of a failure
  Hyperparameters at = {kNaN, kNaN};
  double excess_zero_one = kNaN;
  double excess_surrogate = kNaN;
  double excess_clipped = kNaN;
  double risk_error = kNaN;  // the largest of the three integration errors, relative to its value
  double resolution = 0;
  double gap = kNaN;
  double norm = kNaN;
  double seconds = 0;                 // in all
  double train_seconds = 0;           // of which in the learner
  std::vector<double> snapshot = {};  // f on snapshot_grid(), for a few fits

  [[nodiscard]] bool succeeded() const { return Trained::is_success(status); }
};

using StoredRecord = std::variant<PlanRecord, ProbeRecord, CalibrationRecord, AuditRecord, PopulationRecord, FitRecord>;

// Records by what they belong to. The first record of anything stays; a later one is ignored.
class Records {
 public:
  using Series = std::map<std::size_t, FitRecord>;  // by replicate

  void add(StoredRecord record);
  // Whether add() would ignore it.
  [[nodiscard]] bool holds(const StoredRecord& record) const;

  [[nodiscard]] const std::vector<PlanRecord>& plans() const { return plans_; }
  // Each of these is null if there is no such record.
  [[nodiscard]] const ProbeRecord* probe(const std::string& key, Hyperparameters at, std::size_t replicates) const;
  [[nodiscard]] const CalibrationRecord* calibration(const std::string& key) const;
  [[nodiscard]] const AuditRecord* audit(const std::string& key, std::size_t n) const;
  [[nodiscard]] const PopulationRecord* population(const std::string& key, std::size_t n) const;
  [[nodiscard]] const Series& fits(const std::string& key, std::size_t n) const;

 private:
  using Size = std::pair<std::string, std::size_t>;

  std::vector<PlanRecord> plans_;
  std::map<std::tuple<std::string, double, double, std::size_t>, ProbeRecord> probes_;
  std::map<std::string, CalibrationRecord> calibrations_;
  std::map<Size, AuditRecord> audits_;
  std::map<Size, PopulationRecord> populations_;
  std::map<Size, Series> fits_;
};

// Whether two plans ask for the same, whoever ran them and when.
bool same_study(const PlanRecord& a, const PlanRecord& b);

}  // namespace svmrates
