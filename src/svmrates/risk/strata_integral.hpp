#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "svmrates/risk/integrand.hpp"

namespace svmrates {

// The risks on strata, by randomised quasi-Monte Carlo. Each stratum has several independent shifts of one rule,
// whose spread gives the error, and its own number of points.
class StrataIntegral {
 public:
  StrataIntegral(const std::vector<Stratum>& strata, Integrand& integrand, std::uint64_t seed);

  [[nodiscard]] RiskSums sums() const;
  // Adds points where they cut the square error most for their cost, until it should be what is allowed, within a
  // budget of evaluations. Returns whether it added any.
  bool refine(const ByRisk<double>& allowed, std::size_t budget);
  // The 0-1 risk of one point in each stratum where f comes close to a mistake and none has been seen, and of
  // three points in each that may hide a thin part of the other class.
  [[nodiscard]] double unseen_risk() const;

 private:
  static constexpr std::size_t kShifts = 8;

  struct Tally {
    std::size_t count = 0;  // of points for each shift
    std::array<ByRisk<double>, kShifts> totals = {};
    ByRisk<double> lowest = {{kInfinity, kInfinity, kInfinity}};  // cost of one point
    ByRisk<double> highest = {};
    double sum_of_stakes = 0;          // sum of w |m|
    double sum_of_weighted_leads = 0;  // sum of w m f
    double smallest_lead = kInfinity;  // min of sign(m) f

    void add(std::size_t shift, std::span<const NodeCost> costs, std::size_t copies);
    [[nodiscard]] RiskSums sums() const;
    [[nodiscard]] double unseen_risk() const;
  };
  // Points of one stratum that wait in a batch: `count` for each shift.
  struct Run {
    std::size_t stratum;
    std::size_t count;
  };

  // Doubles `counts`, best stratum first, until the square error of this risk should be what is allowed.
  void plan(Risk risk, double allowed, std::vector<std::size_t>& counts) const;
  void extend(const std::vector<std::size_t>& counts);
  void record(const Nodes& nodes, const std::vector<Run>& runs);

  const std::vector<Stratum>& strata_;
  Integrand& integrand_;
  std::uint64_t seed_;
  std::vector<Tally> tallies_;
};

}  // namespace svmrates
