#pragma once

namespace svmrates {
struct DualCertificate;
class DualFitter;
}  // namespace svmrates

// The solver's superseded names. They live outside svmrates, so that its own Certificate (analysis/) and Trainer
// (curve/) hide them where both are included. In an inline namespace, each use of either would be ambiguous.
namespace svmrates_solver_names {
using Certificate = svmrates::DualCertificate;
using Trainer = svmrates::DualFitter;
}  // namespace svmrates_solver_names

namespace svmrates {
using namespace svmrates_solver_names;
}  // namespace svmrates
