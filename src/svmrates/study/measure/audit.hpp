#pragma once

#include "svmrates/study/store/records.hpp"

namespace svmrates {

// The largest relative change of an excess risk that tighter settings may cause.
inline constexpr double kAuditTolerance = 0.01;

// Whether the cell's fits are computed at some accuracy that the audit must choose.
bool needs_audit(const Cell& cell);

// Fits a sample of its own at ever tighter settings, until the next ones no longer move its excess risks. Settings
// that the user fixed are only measured, against the tightest.
AuditRecord audit_size(const Cell& cell, std::size_t law, std::size_t n, const Hyperparameters& scheduled,
                       double tolerance = kAuditTolerance);

// The same on a given sample.
AuditRecord audit_accuracy(const Cell& cell, const Sample& sample, const Hyperparameters& at);

}  // namespace svmrates
