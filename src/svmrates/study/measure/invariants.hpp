#pragma once

#include <optional>
#include <string>

#include "svmrates/risk/excess_risk.hpp"
#include "svmrates/study/plan/cell.hpp"

namespace svmrates {

// Checks a fit against the inequalities that have no unknown constant, and so must hold on every run up to the
// solver's and the quadrature's errors. Returns the first that fails, with its two sides. `law` is the fit's
// distribution, if not the cell's first.
std::optional<std::string> violated_inequality(const Cell& cell, const Trained& trained, const ExcessRisk& risk,
                                               const Distribution* law = nullptr);

}  // namespace svmrates
