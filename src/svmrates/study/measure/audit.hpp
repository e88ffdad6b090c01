#pragma once

#include "svmrates/study/store/records.hpp"

namespace svmrates {

// The largest relative change of an excess risk that tighter solver settings may cause.
inline constexpr double kAuditTolerance = 0.01;

// Fits a sample of its own at ever tighter settings, until the next ones, on a shifted grid, no longer move its
// excess risks. Settings that the user fixed are only measured, against the tightest.
AuditRecord audit_accuracy(const Cell& cell, const Sample& sample, Hyperparameters at);

}  // namespace svmrates
