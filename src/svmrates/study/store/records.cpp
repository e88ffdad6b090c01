#include "svmrates/study/store/records.hpp"

#include <algorithm>
#include <boost/hana/functional/overload.hpp>
#include <cmath>

namespace svmrates {
namespace {

template <class Map>
const typename Map::mapped_type* find_in(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

std::pair<std::string, std::string> probe_place(const std::string& key, const Hyperparameters& at,
                                                std::size_t replicates) {
  return {key, to_string(at) + "; " + std::to_string(replicates)};
}

// In a map whose keys begin with a record's key.
template <class Map>
void erase_under(Map& map, const std::string& key) {
  auto entry = map.lower_bound({key, {}});
  while (entry != map.end() && entry->first.first.starts_with(key)) entry = map.erase(entry);
}

}  // namespace

void Records::withdraw(const Withdrawal& withdrawal) {
  if (withdrawal.n > 0) {
    fits_[{withdrawal.key, withdrawal.n}].erase(withdrawal.replicate);
    return;
  }
  stale_.erase(withdrawal.key);
  calibrations_.erase(withdrawal.key);
  erase_under(probes_, withdrawal.key);
  erase_under(audits_, withdrawal.key);
  erase_under(populations_, withdrawal.key);
  erase_under(fits_, withdrawal.key);
}

void Records::for_each(const std::function<void(StoredRecord)>& take) const {
  const auto take_all = [&](const auto& map) {
    for (const auto& entry : map) take(entry.second);
  };
  take_all(probes_);
  take_all(calibrations_);
  take_all(audits_);
  take_all(populations_);
  for (const auto& entry : fits_) take_all(entry.second);
}

void Records::add(StoredRecord record) {
  std::visit(boost::hana::overload(
                 [&](PlanRecord& plan) {
                   for (const Withdrawal& withdrawal : plan.withdrawn) withdraw(withdrawal);
                   stale_.insert(plan.stale.begin(), plan.stale.end());
                   plans_.push_back(std::move(plan));
                 },
                 [&](ProbeRecord& one) { probes_.try_emplace(probe_place(one.key, one.at, one.replicates), one); },
                 [&](CalibrationRecord& one) { calibrations_.try_emplace(one.key, one); },
                 [&](AuditRecord& one) {
                   audits_.try_emplace({one.key, one.n}, one);
                 },
                 [&](PopulationRecord& one) {
                   populations_.try_emplace({one.key, one.n}, one);
                 },
                 [&](FitRecord& one) {
                   Series& series = fits_[{one.key, one.n}];
                   const std::size_t replicate = one.replicate;
                   series.try_emplace(replicate, std::move(one));
                 }),
             record);
}

bool Records::holds(const StoredRecord& record) const {
  return std::visit(boost::hana::overload(
                        [&](const PlanRecord& plan) {
                          return std::ranges::any_of(plans_, [&](const PlanRecord& held) {
                            return held.provenance == plan.provenance && same_study(held, plan);
                          });
                        },
                        [&](const ProbeRecord& one) { return probe(one.key, one.at, one.replicates) != nullptr; },
                        [&](const CalibrationRecord& one) { return calibration(one.key) != nullptr; },
                        [&](const AuditRecord& one) { return audit(one.key, one.n) != nullptr; },
                        [&](const PopulationRecord& one) { return population(one.key, one.n) != nullptr; },
                        [&](const FitRecord& one) { return fits(one.key, one.n).contains(one.replicate); }),
                    record);
}

const ProbeRecord* Records::probe(const std::string& key, const Hyperparameters& at, std::size_t replicates) const {
  return find_in(probes_, probe_place(key, at, replicates));
}

const CalibrationRecord* Records::calibration(const std::string& key) const { return find_in(calibrations_, key); }

const AuditRecord* Records::audit(const std::string& key, std::size_t n) const { return find_in(audits_, {key, n}); }

const PopulationRecord* Records::population(const std::string& key, std::size_t n) const {
  return find_in(populations_, {key, n});
}

const Records::Series& Records::fits(const std::string& key, std::size_t n) const {
  static const Series none;
  const Series* series = find_in(fits_, {key, n});
  return series != nullptr ? *series : none;
}

double seconds_of(const StoredRecord& record) {
  const auto seconds = [](const auto& held) {
    if constexpr (requires { held.seconds; }) {
      return held.seconds;
    } else {
      return 0.0;
    }
  };
  return std::visit(seconds, record);
}

bool same_outcome(const FitRecord& a, const FitRecord& b) {
  const auto agree = [&](Risk risk) {
    return std::abs(a.excess(risk) - b.excess(risk)) <= 1e-6 * a.excess(risk) + a.resolution;
  };
  return a.status == b.status && (!a.succeeded() || std::ranges::all_of(kRisks, agree));
}

bool same_study(const PlanRecord& a, const PlanRecord& b) {
  return a.name == b.name && std::ranges::equal(a.cells, b.cells, [](const PlannedCell& x, const PlannedCell& y) {
           return x.keys.fits == y.keys.fits && x.spec.stated() == y.spec.stated();
         });
}

}  // namespace svmrates
