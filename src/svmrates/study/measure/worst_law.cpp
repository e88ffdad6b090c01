#include "svmrates/study/measure/worst_law.hpp"

#include <algorithm>
#include <cmath>

namespace svmrates {
namespace {

// A rung has tens of cells, so one sample gives its rough risk. On any other law one fit may vary by as much as its
// mean.
constexpr std::size_t kRungScouts = 1;
constexpr std::size_t kListScouts = 16;
// From fewer samples than this a standard error means little, so a law stays in the race at half the leader's mean.
constexpr std::size_t kReplicatesForAnError = 4;
// Choosing a law whose risk is this much below the worst does no harm to a slope.
constexpr double kIndifference = 0.02;

class Race {
 public:
  explicit Race(const LawSearch& search) : search_(search), measured_(search.ceilings.size()) {}

  WorstLaw run(Risk risk) {
    risk_ = risk;
    scout();
    for (bool going = true; going && !failed();) going = add_samples();
    if (failed()) return {.law = *failed_law_};
    const std::size_t law = leader();
    return {law, mean(law).value, is_at_edge(law)};
  }

 private:
  // A ladder may also end while its last rung is still in the race.
  [[nodiscard]] bool is_at_edge(std::size_t law) const {
    const std::size_t last = measured_.size() - 1;
    return last >= 2 && (law == 0 || law == last || (search_.is_ladder && mean(last).value > mean(law).value / 2));
  }

  [[nodiscard]] bool failed() const { return failed_law_.has_value(); }

  void measure_up_to(std::size_t law, std::size_t replicates) {
    for (auto& samples = measured_[law]; samples.size() < replicates && !failed();) {
      samples.push_back(search_.measure(law, samples.size()));
      if (std::isnan(samples.back()[risk_])) failed_law_ = law;
    }
  }

  // With its standard error.
  [[nodiscard]] Estimate mean(std::size_t law) const {
    const auto count = static_cast<double>(measured_[law].size());
    Estimate estimate;
    for (const auto& sample : measured_[law]) estimate.value += sample[risk_] / count;
    for (const auto& sample : measured_[law]) estimate.error += std::pow(sample[risk_] - estimate.value, 2);
    estimate.error = count > 1 ? std::sqrt(estimate.error / (count * (count - 1))) : 0;
    return estimate;
  }

  [[nodiscard]] std::size_t leader() const {
    std::size_t best = search_.first_rung;
    for (std::size_t law = 0; law < measured_.size(); ++law) {
      if (!measured_[law].empty() && mean(law).value > mean(best).value) best = law;
    }
    return best;
  }

  [[nodiscard]] bool may_beat_leader(std::size_t law) const {
    return search_.ceilings[law] * (risk_ == Risk::zero_one ? 1 : 2) > mean(leader()).value;
  }

  // Every other rung; the race fills in those that matter. Where the ceiling is far above the lower bound, fits are
  // dear, and there the gaps double.
  [[nodiscard]] std::vector<std::size_t> scouted_rungs() const {
    constexpr double kFarAbove = 16;
    std::vector<std::size_t> rungs;
    std::size_t gap = 2;
    for (std::size_t rung = (measured_.size() - 1) / 2 * 2; rung > search_.first_rung; rung -= std::min(gap, rung)) {
      rungs.insert(rungs.begin(), rung);
      if (search_.lower_bound > 0 && search_.ceilings[rung] > kFarAbove * search_.lower_bound) gap *= 2;
    }
    rungs.insert(rungs.begin(), search_.first_rung);
    return rungs;
  }

  void scout() {
    if (!search_.is_ladder) {
      for (std::size_t law = 0; law < measured_.size(); ++law)
        measure_up_to(law, std::min(kListScouts, search_.most_replicates));
      return;
    }
    for (const std::size_t rung : scouted_rungs()) {
      if (rung == search_.first_rung || may_beat_leader(rung)) measure_up_to(rung, kRungScouts);
    }
    while (const std::optional<std::size_t> rung = rung_in_doubtful_gap()) measure_up_to(*rung, kRungScouts);
  }

  // The middle of a wide gap that may hide another peak, since the risk at one of its ends is not far below the leader.
  [[nodiscard]] std::optional<std::size_t> rung_in_doubtful_gap() const {
    constexpr double kFarBelow = 8;
    if (failed()) return std::nullopt;
    const double easy = mean(leader()).value / kFarBelow;
    std::size_t before = search_.first_rung;
    for (std::size_t rung = before + 1; rung < measured_.size(); ++rung) {
      if (measured_[rung].empty()) continue;
      if (rung - before > 2 && std::max(mean(before).value, mean(rung).value) > easy) return (before + rung) / 2;
      before = rung;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool contends(std::size_t law, Estimate best) const {
    if (measured_[law].empty()) return false;
    const Estimate own = mean(law);
    if (measured_[law].size() < kReplicatesForAnError) return own.value > best.value / 2;
    return own.value + 2 * std::hypot(own.error, best.error) > (1 + kIndifference) * best.value;
  }

  // Doubles the samples of each law that may yet be the worst. False if there was none to add.
  bool add_samples() {
    const std::size_t first = leader();
    const Estimate best = mean(first);
    std::map<std::size_t, std::size_t> wanted;
    for (std::size_t law = 0; law < measured_.size(); ++law) {
      const bool beside_leader = search_.is_ladder && (law + 1 == first || law == first + 1);
      if (beside_leader) wanted[law] = kRungScouts * search_.batch(law);
      if (law != first && contends(law, best)) wanted[law] = std::max(wanted[law], 2 * measured_[law].size());
    }
    // The leader's own mean is what a calibration compares.
    const bool is_settled =
        measured_[first].size() >= kReplicatesForAnError && best.error <= kIndifference * best.value;
    if (!is_settled) wanted[first] = 2 * measured_[first].size();
    bool added = false;
    for (const auto& [law, replicates] : wanted) {
      const std::size_t allowed = std::min(replicates, search_.most_replicates * search_.batch(law));
      added |= measured_[law].size() < allowed;
      measure_up_to(law, allowed);
    }
    return added;
  }

  const LawSearch& search_;
  std::vector<std::vector<ByRisk<double>>> measured_;  // by law and replicate
  Risk risk_ = Risk::zero_one;
  std::optional<std::size_t> failed_law_;
};

}  // namespace

std::vector<WorstLaw> find_worst_laws(const LawSearch& search, std::span<const Risk> risks) {
  Race race(search);
  std::vector<WorstLaw> worst;
  for (const Risk risk : risks) worst.push_back(race.run(risk));
  return worst;
}

}  // namespace svmrates
