#include "svmrates/study/results/series.hpp"

#include <algorithm>

#include "svmrates/study/measure/sites.hpp"

namespace svmrates {

Risk surrogate_risk(const Claim& claim) {
  return claim.rate && claim.rate->risk == Risk::clipped_surrogate ? Risk::clipped_surrogate : Risk::surrogate;
}

Risk surrogate_risk(const Cell& cell) {
  return surrogate_risk(cell.comparisons.empty() ? Claim{} : cell.comparisons.front().claim);
}

std::vector<const FitRecord*> successful_fits(const Cell& cell, const Records& records, std::size_t n,
                                              std::size_t count, Risk risk) {
  std::vector<const FitRecord*> fits;
  const std::optional<Site> site = site_of(cell, records, n, risk);
  if (!site) return fits;
  for (const auto& [replicate, fit] : records.fits(site->key, n)) {
    if (replicate >= count) break;
    if (fit.succeeded()) fits.push_back(&fit);
  }
  return fits;
}

std::vector<Replicates> excess_series(const Cell& cell, const Records& records, std::span<const std::size_t> counts,
                                      Risk risk) {
  std::vector<Replicates> series;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    Replicates& size = series.emplace_back(Replicates{.n = static_cast<double>(cell.spec.sizes[i])});
    for (const FitRecord* fit : successful_fits(cell, records, cell.spec.sizes[i], counts[i], risk)) {
      size.values.push_back(fit->excess(risk));
      size.resolution = std::max(size.resolution, fit->resolution);
    }
  }
  return series;
}

}  // namespace svmrates
