#include <gtest/gtest.h>

#include <type_traits>

#include "svmrates/svm/trainer.hpp"

namespace svmrates {

static_assert(std::is_same_v<Certificate, DualCertificate> && std::is_same_v<svmrates::Trainer, DualFitter>);

namespace {

TEST(OldNames, StillServeAProgramThatIncludesTheSolverAlone) {
  const Sample sample{{1, {0}}, {1}};
  const ModelSpec spec = make_model_spec({{"solver", "exact"}}, 1);
  const FitOptions options;
  // One point at C = 1/2 has f = 1/2, so the objective is 1/2 + 1/4.
  EXPECT_NEAR(Trainer(sample, spec, 1, 1, options).fit(1).objective, 0.75, 1e-6);
}

}  // namespace
}  // namespace svmrates
