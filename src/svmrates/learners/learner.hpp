#pragma once

#include <memory>
#include <string>

#include "svmrates/core/decision_function.hpp"
#include "svmrates/core/random.hpp"
#include "svmrates/core/range.hpp"
#include "svmrates/core/sample.hpp"

namespace svmrates {

// What a learner made of one sample. Only `function` is required.
struct Trained {
  std::shared_ptr<const DecisionFunction> function = {};
  std::string status = "converged";  // or why the fit failed
  double lambda = kNaN;
  double gamma = kNaN;
  double gap = kNaN;   // relative duality gap
  double norm = kNaN;  // of f in the RKHS

  // "stationary" is how a fit ends well where the problem is not convex.
  [[nodiscard]] static bool is_success(const std::string& status) {
    return status == "converged" || status == "stationary";
  }
};

// A rule from samples to decision functions: what a study measures.
class Learner {
 public:
  virtual ~Learner() = default;

  // Called from several threads at once. Any randomness comes from `rng`. An exception, here or from the
  // function returned, is recorded as a failed fit with its message.
  [[nodiscard]] virtual Trained train(const Sample& sample, Rng& rng) const = 0;

  // All that determines the result, besides the sample. Stored fits are reused only under the same identity.
  [[nodiscard]] virtual std::string identity() const = 0;
};

}  // namespace svmrates
