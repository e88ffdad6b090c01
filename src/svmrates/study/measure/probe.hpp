#pragma once

#include "svmrates/study/store/records.hpp"

// Measurements on pilot samples, which are never those of the study's fits.
namespace svmrates {

// The mean of the cell's own risk at a candidate of its calibration, on the first `replicates` pilot samples; where the
// worst law is sought, on that law. NaN if a fit fails.
ProbeRecord probe_candidate(const Cell& cell, std::size_t pilot_size, const Hyperparameters& at,
                            std::size_t replicates);

// The worst law at n for each risk, at the scheduled values.
ProbeRecord search_size(const Cell& cell, std::size_t n, const Hyperparameters& scheduled);

}  // namespace svmrates
