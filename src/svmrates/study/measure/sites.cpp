#include "svmrates/study/measure/sites.hpp"

#include "svmrates/study/plan/keys.hpp"
#include "svmrates/study/plan/laws.hpp"

namespace svmrates {

const ProbeRecord* stored_search(const Cell& cell, const Records& records, std::size_t n) {
  return cell.laws->searched() ? records.probe(search_key(cell, n), {}, 0) : nullptr;
}

std::optional<Site> site_of(const Cell& cell, const Records& records, std::size_t n, Risk risk) {
  if (!cell.laws->searched()) return Site{n, 0, cell.keys.fits};
  const ProbeRecord* search = stored_search(cell, records, n);
  if (search == nullptr) return std::nullopt;
  const std::size_t law = (risk == Risk::zero_one ? search->worst.front() : search->worst.back()).law;
  return Site{n, law, law_key(cell, law)};
}

std::vector<Site> sites_of(const Cell& cell, const Records& records, std::size_t n) {
  std::vector<Site> sites;
  for (const Risk risk : {Risk::zero_one, Risk::surrogate}) {
    const std::optional<Site> site = site_of(cell, records, n, risk);
    if (site && (sites.empty() || sites.front().law != site->law)) sites.push_back(*site);
  }
  return sites;
}

}  // namespace svmrates
