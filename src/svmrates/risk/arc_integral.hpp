#pragma once

#include <array>
#include <optional>
#include <vector>

#include "svmrates/risk/integrand.hpp"

namespace svmrates {

// The risks on a partition's arcs, by adaptive quadrature that finds the roots of f.
class ArcIntegral {
 public:
  ArcIntegral(const Partition& partition, Integrand& integrand, std::optional<double> length_scale);

  [[nodiscard]] RiskSums sums() const;
  // Splits the panels that keep a square error above what is allowed, within a budget of evaluations.
  // Returns whether it split any.
  bool refine(const ByRisk<double>& allowed, std::size_t budget);

 private:
  struct Panel {
    std::size_t arc;
    double start;
    double width;
    std::array<NodeCost, 3> costs;
    RiskSums sums;
  };
  struct Split {
    std::size_t panel;
    std::size_t parts;
  };

  std::vector<NodeCost> costs_at(std::span<const ArcPosition> positions);
  void split(const std::vector<Split>& splits);

  const Partition& partition_;
  Integrand& integrand_;
  std::vector<Panel> panels_;
};

}  // namespace svmrates
