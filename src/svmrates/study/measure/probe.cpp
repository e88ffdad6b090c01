#include "svmrates/study/measure/probe.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "svmrates/process/start_failure.hpp"
#include "svmrates/study/measure/audit.hpp"
#include "svmrates/study/measure/trial.hpp"
#include "svmrates/study/measure/worst_law.hpp"
#include "svmrates/study/plan/laws.hpp"

namespace svmrates {
namespace {

// Candidates share samples and quadrature shifts, and the integration errors of the replicates average out.
constexpr double kProbeTolerance = 0.05;
// The worst risk is at least the lower bound, so errors of a few percent of that cannot mislead a search. Far smaller
// risks, on laws that are easy, would take most of its time to resolve.
constexpr double kBoundsResolvedToOnePercent = 8;

// Measures the risks of a learner on pilot samples.
struct Pilot {
  const Cell& cell;
  std::string_view purpose;
  std::size_t n;
  const Hyperparameters& at;
  std::vector<Risk> risks;
  bool in_batches = false;  // a calibration needs only the worst risk, and not the law that has it
  int level = 0;
  std::size_t first_rung = 0;
  bool not_started = false;
  std::map<std::size_t, ByRisk<double>> first_samples = {};  // by law, at the last level that tried it
  double lower_bound = cell.laws->searched() ? cell.laws->lower_bound(n).value_or(0) : 0;

  ByRisk<double> measure(std::size_t law, std::size_t replicate) {
    ByRisk<double> values{{kNaN, kNaN, kNaN}};
    try {
      Trial trial(cell, {purpose, law, n, replicate});
      const Trained trained =
          trial.train(trial.choose(at), {.level = level, .least_excess = kBoundsResolvedToOnePercent * lower_bound});
      // On an easy law the solver may be unable to certify a tiny risk, yet its function still shows that it is tiny.
      const bool usable = trained.status.succeeded() || (cell.laws->searched() && trained.function);
      if (!usable) return values;
      RiskOptions options = rough_options(cell, risks.front(), kProbeTolerance, replicate);
      options.absolute_tolerance = kProbeTolerance * lower_bound;
      options.surrogate |= risks.size() > 1;
      const ExcessRisk measured = trial.risk_of(*trained.function, options);
      for (const Risk risk : kRisks) values[risk] = measured.of(risk).value;
      if (replicate == 0) first_samples[law] = values;
    } catch (const StartFailure&) {
      not_started = true;
    } catch (const std::runtime_error&) {  // a learner may refuse some values of its hyperparameters
    } catch (const std::logic_error&) {
    }
    return values;
  }

  std::vector<WorstLaw> search(std::size_t most_replicates) {
    LawSearch laws{.is_ladder = cell.laws->choice == Laws::Choice::scales,
                   .lower_bound = lower_bound,
                   .first_rung = first_rung,
                   .most_replicates = most_replicates,
                   .measure = [this](std::size_t law, std::size_t replicate) { return measure(law, replicate); }};
    for (const Law& law : cell.laws->all) laws.ceilings.push_back(law.risk_ceiling());
    if (in_batches) laws.batch = [this](std::size_t law) { return cell.laws->all[law].search_batch(); };
    return find_worst_laws(laws, risks);
  }

  // Whether a rung before the first had, at looser settings, over half of a worst risk that was found without it.
  [[nodiscard]] bool skipped_a_rival(const std::vector<WorstLaw>& worst) const {
    for (const auto& [law, sample] : first_samples) {
      for (std::size_t i = 0; i < risks.size(); ++i) {
        if (law < first_rung && sample[risks[i]] > worst[i].risk / 2) return true;
      }
    }
    return false;
  }

  double mean(std::size_t replicates) {
    if (cell.laws->searched()) return search(replicates).front().risk;
    double total = 0;
    for (std::size_t replicate = 0; replicate < replicates && !std::isnan(total); ++replicate) {
      total += measure(0, replicate)[risks.front()];
    }
    return total / static_cast<double>(replicates);
  }
};

}  // namespace

ProbeRecord probe_candidate(const Cell& cell, std::size_t pilot_size, const Hyperparameters& at,
                            std::size_t replicates) {
  Pilot pilot{cell, "calibration", pilot_size, at, {cell.own_risk()}};
  const double risk = pilot.mean(replicates);
  return {.at = at, .replicates = replicates, .risk = risk, .not_started = pilot.not_started};
}

// A search would find the law on which loose settings do most harm, so it is repeated at tighter ones until they do
// little harm there.
ProbeRecord search_size(const Cell& cell, std::size_t n, const Hyperparameters& scheduled) {
  Pilot pilot{cell, "search", n, scheduled, {Risk::zero_one}, /*in_batches=*/true};
  if (cell.has_loss) pilot.risks.push_back(Risk::surrogate);
  while (true) {
    const std::vector<WorstLaw> worst = pilot.search(cell.search_replicates);
    if (pilot.skipped_a_rival(worst)) {
      pilot.first_rung = 0;
      continue;
    }
    const bool audited = needs_audit(cell) && !std::isnan(worst.back().risk);
    const int needed = audited ? audit_size(cell, worst.back().law, n, scheduled, kProbeTolerance).level : 0;
    if (needed <= pilot.level) return {.risk = worst.back().risk, .worst = worst, .not_started = pilot.not_started};
    pilot.level = needed;
    // Loose settings add risk, so the rungs that were easy under them are skipped.
    constexpr std::size_t kRungsTriedAgain = 2;
    const std::size_t coarsest = std::min(worst.front().law, worst.back().law);
    if (cell.laws->choice == Laws::Choice::scales) pilot.first_rung = coarsest - std::min(coarsest, kRungsTriedAgain);
  }
}

}  // namespace svmrates
