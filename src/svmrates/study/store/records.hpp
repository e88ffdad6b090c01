#pragma once

#include <functional>
#include <map>
#include <set>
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

// Records that no longer count: one fit or, with n = 0, all under a key.
struct Withdrawal {
  std::string key = {};
  std::size_t n = 0;
  std::size_t replicate = 0;
};

// A study as it was asked for. A store gets a new one whenever the config changes.
struct PlanRecord {
  std::string name = {};
  std::vector<PlannedCell> cells = {};
  Provenance provenance = {};
  std::vector<Withdrawal> withdrawn = {};  // of the records before this one
  std::vector<std::string> stale = {};     // keys of fits that came out differently when repeated
};

// The law on which a search found one risk to be largest.
struct WorstLaw {
  std::size_t law = 0;
  double risk = kNaN;    // its mean on the pilot samples
  bool at_edge = false;  // of the laws on offer, so a worse one may lie beyond
};

// The mean excess risk at some hyperparameters on pilot samples: of a calibration's candidate, or of the worst law.
struct ProbeRecord {
  std::string key = {};
  Hyperparameters at = {};
  std::size_t replicates = 0;
  double risk = kNaN;
  double seconds = 0;
  std::vector<WorstLaw> worst = {};  // of a search: for the 0-1 risk and, with a loss, for the surrogate
  bool not_started = false;          // the learner's program could not start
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
  double seconds = 0;
};

// The minimiser over the whole population at one size's hyperparameters.
struct PopulationRecord {
  std::string key = {};
  std::size_t n = 0;
  Status status = {};
  double excess = kNaN;       // its surrogate excess risk: the approximation error
  double regularised = kNaN;  // that plus its penalty
  double error = kNaN;        // of both
  double seconds = 0;
};

// 1: tuning passes over a kernel that predicts nothing.
inline constexpr int kFitRevision = 1;

struct FitRecord {
  std::string key = {};
  std::size_t n = 0;
  std::size_t replicate = 0;
  Status status = {};
  std::string detail = {};  // of a failure
  Hyperparameters at = {};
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
  bool not_started = false;           // the learner's program could not start, so the next run tries again
  int revision = 0;                   // kFitRevision when it was made

  [[nodiscard]] bool succeeded() const { return status.succeeded(); }
  [[nodiscard]] double excess(Risk risk) const {
    return ByRisk<double>{{excess_zero_one, excess_surrogate, excess_clipped}}[risk];
  }
};

using StoredRecord = std::variant<PlanRecord, ProbeRecord, CalibrationRecord, AuditRecord, PopulationRecord, FitRecord>;

// The time that its task took; 0 if that is not recorded.
double seconds_of(const StoredRecord& record);

// Records by what they belong to. The first record of anything stays, until a plan withdraws it; a later one is
// ignored.
class Records {
 public:
  using Series = std::map<std::size_t, FitRecord>;  // by replicate

  void add(StoredRecord record);
  // Whether add() would ignore it.
  [[nodiscard]] bool holds(const StoredRecord& record) const;

  [[nodiscard]] const std::vector<PlanRecord>& plans() const { return plans_; }
  // Each of these is null if there is no such record.
  [[nodiscard]] const ProbeRecord* probe(const std::string& key, const Hyperparameters& at,
                                         std::size_t replicates) const;
  [[nodiscard]] const CalibrationRecord* calibration(const std::string& key) const;
  [[nodiscard]] const AuditRecord* audit(const std::string& key, std::size_t n) const;
  [[nodiscard]] const PopulationRecord* population(const std::string& key, std::size_t n) const;
  [[nodiscard]] const Series& fits(const std::string& key, std::size_t n) const;
  [[nodiscard]] bool is_stale(const std::string& key) const { return stale_.contains(key); }

  // All but the plans.
  void for_each(const std::function<void(StoredRecord)>& take) const;

 private:
  using Size = std::pair<std::string, std::size_t>;

  void withdraw(const Withdrawal& withdrawal);

  std::vector<PlanRecord> plans_;
  std::set<std::string> stale_;
  std::map<std::pair<std::string, std::string>, ProbeRecord> probes_;
  std::map<std::string, CalibrationRecord> calibrations_;
  std::map<Size, AuditRecord> audits_;
  std::map<Size, PopulationRecord> populations_;
  std::map<Size, Series> fits_;
};

// Whether two runs of one fit agree, to well within what any change of a learner would move.
bool same_outcome(const FitRecord& a, const FitRecord& b);

// Whether two plans ask for the same, whoever ran them and when.
bool same_study(const PlanRecord& a, const PlanRecord& b);

}  // namespace svmrates
