#pragma once

#include "svmrates/core/risk_kind.hpp"

namespace svmrates {

// Superseded by Risk, kRisks and ByRisk.
enum RiskKind { kZeroOneRisk, kSurrogateRisk, kClippedRisk, kRiskKinds };
using PerRisk = ByRisk<double>;

}  // namespace svmrates
