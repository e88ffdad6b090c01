#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "svmrates/core/decision_function.hpp"
#include "svmrates/core/loss.hpp"
#include "svmrates/distributions/partition.hpp"

namespace svmrates {

enum RiskKind { kZeroOneRisk, kSurrogateRisk, kClippedRisk, kRiskKinds };

// One number for each kind of risk.
using PerRisk = std::array<double, kRiskKinds>;

// Integrals, and the squares of their errors, which add over independent parts.
struct RiskSums {
  PerRisk value = {};
  PerRisk square_error = {};

  RiskSums& operator+=(const RiskSums& other) {
    for (int kind = 0; kind < kRiskKinds; ++kind) {
      value[kind] += other.value[kind];
      square_error[kind] += other.square_error[kind];
    }
    return *this;
  }
};

// What f costs at one node, times the node's weight.
struct NodeCost {
  double lead;   // f times the sign of the margin: negative exactly where f predicts the wrong class
  double stake;  // |2 eta - 1|, the 0-1 cost of that
  double surrogate;
  double clipped;
};

// Evaluates f and keeps count.
class Integrand {
 public:
  Integrand(const DecisionFunction& f, const Loss& loss, int dimension) : f_(f), loss_(loss), dimension_(dimension) {}

  [[nodiscard]] Nodes empty_nodes() const { return {.x = {.dimension = dimension_}}; }
  // The most nodes to gather before a call.
  [[nodiscard]] std::size_t batch_size() const;
  std::vector<NodeCost> operator()(const Nodes& nodes);

  [[nodiscard]] std::size_t evaluations() const { return evaluations_; }
  [[nodiscard]] double largest_value() const { return largest_value_; }

 private:
  const DecisionFunction& f_;
  const Loss& loss_;
  int dimension_;
  std::size_t evaluations_ = 0;
  double largest_value_ = 0;
};

}  // namespace svmrates
