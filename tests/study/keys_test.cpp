#include <gtest/gtest.h>

#include <set>

#include "svmrates/config/config.hpp"
#include "svmrates/study/plan/plan.hpp"

namespace svmrates {
namespace {

CellKeys keys_of(const std::string& changes) {
  const std::string config = R"({"sizes": [16, 32, 64], "distribution": {"family": "flat"},
                                 "schedule": {"pilot_replicates": 1}, "cases": [{)" +
                             changes + "}]}";
  return make_plan(parse_config(config, "study.json")).cells.front().keys;
}

// The keys here are those that release 0.1.0 stored.
TEST(Keys, ChangeOnlyWhereACorrectionChangedTheFits) {
  EXPECT_EQ(keys_of("").fits, "e8a8aecf4011119b98101b82251a521c");
  EXPECT_EQ(keys_of(R"("learner": {"kernel": "laplace"})").fits, "15fc118e717e745f3d410efb69d38a65");
  EXPECT_EQ(keys_of(R"("schedule": {"tuning": "validation", "pilot_replicates": null})").fits,
            "6b28dbeda43d52756940293d8456eb14");
  EXPECT_NE(keys_of(R"("learner": {"kernel": "linear"})").fits, "38cdbde5c0aac18eb75f1c7b06db1513");
  EXPECT_NE(keys_of(R"("learner": {"kernel": "polynomial"})").fits, "a77a5a406581222a09a79cbeccc89467");
  EXPECT_NE(keys_of(R"("distribution": {"family": "formula", "eta": "x", "alpha": 2, "kappa": 1})").fits,
            "e2c32058b59adf68704345bedeef9700");
}

TEST(Keys, IgnoreWhatChangesNoFit) {
  for (const char* changes :
       {R"("replicates": 7)", R"("sizes": [16, 100, 200])", R"("summary": "median")", R"("compare": "minimax")",
        R"("expect": {"tolerance": 1})", R"("learner": {"method": "SVM", "name": "ours"})",
        R"("learner": {"offset": false})", R"("sampling": "points")", R"("risk": {"tolerance": 0.01})"}) {
    EXPECT_EQ(keys_of(changes).fits, keys_of("").fits) << changes;
  }
  EXPECT_EQ(keys_of(R"("schedule": {"gamma_exponent": 0})").calibration, keys_of("").calibration);
}

TEST(Keys, DifferWithEverySettingThatChangesAFit) {
  std::set<std::string> seen;
  for (const char* changes : {"",
                              R"("seed": 2)",
                              R"("sampling": "counts")",
                              R"("risk": {"tolerance": 0.1})",
                              R"("sizes": [8, 16, 32])",
                              R"("distribution": {"alpha": 2})",
                              R"("worst_over": {"alpha": [1, 2]})",
                              R"("worst_over": {"alpha": [1, 3]})",
                              R"("worst_over": {"alpha": [1, 2]}, "search_replicates": 4)",
                              R"("learner": {"gamma": 2})",
                              R"("learner": {"gap": 0.1})",
                              R"("schedule": {"gamma_constant": 2})",
                              R"("schedule": {"lambda_constant": 2})",
                              R"("schedule": {"pilot_replicates": 2})",
                              R"("learner": {"method": "knn", "k": 1})",
                              R"("learner": {"method": "knn", "k": 2})",
                              R"("learner": {"method": "knn"})",
                              R"("learner": {"method": "knn", "loss": "hinge"})",
                              R"("learner": {"method": "histogram"})",
                              R"("learner": {"method": "kernel-average"})"}) {
    EXPECT_TRUE(seen.insert(keys_of(changes).fits).second) << changes;
  }
}

}  // namespace
}  // namespace svmrates
