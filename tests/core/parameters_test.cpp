#include "svmrates/core/parameters.hpp"

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "svmrates/core/expression.hpp"
#include "svmrates/core/random.hpp"

namespace svmrates {
namespace {

using ::testing::HasSubstr;
using testing::refusal;

TEST(Parameters, RefusalsNameTheKeyTheRuleAndTheValue) {
  Parameters given("k.", {{"gamma", -0.5}, {"nan", kNaN}, {"dimensoin", 2.0}});
  EXPECT_EQ(refusal([&] { given.number("gamma", Range::positive()); }), "k.gamma must be finite and > 0, got -0.5");
  EXPECT_EQ(refusal([&] { given.number("nan", Range::finite()); }), "k.nan must be finite, got nan");
  given.integer("dimension", 1, 3, 1);
  EXPECT_THAT(refusal([&] { given.reject_unknown(); }), HasSubstr("did you mean \"dimension\"?"));
}

TEST(Parameters, IdentityIgnoresSpellingAndNothingElse) {
  const auto identity = [](Values values) {
    Parameters given("", std::move(values));
    given.number("kappa", Range::positive_or_infinite(), kInfinity);
    given.choice("family", {"flat", "sphere"}, "flat");
    return given.identity();
  };
  EXPECT_EQ(identity({}), identity({{"kappa", "Infinity"}, {"family", "FLAT"}}));
  EXPECT_NE(identity({{"kappa", 1.0}}), identity({{"kappa", 1 + 0x1p-52}}));
}

TEST(Expression, EvaluatesRowsAndRefusesWhatIsNoFormula) {
  EXPECT_THAT(Expression("f", "x^2 + (y >= 1)", {"x", "y"}).evaluate(std::vector{3.0, 0.0, 2.0, 1.0}),
              ::testing::ElementsAre(9, 5));
  for (const char* text : {"x = 1", "0,5*x", "z", "x +", ""}) {
    EXPECT_THAT(refusal([&] { return Expression("eta", text, {"x"}); }), HasSubstr("eta must")) << text;
  }
}

TEST(Streams, EveryFieldOfTheKeyMatters) {
  const auto first = [](const StreamKey& key) { return make_stream(key)(); };
  const std::set draws{first({}),       first({.seed = 1}),     first({.purpose = "audit"}), first({.subject = "a"}),
                       first({.n = 1}), first({.replicate = 1})};
  EXPECT_EQ(draws.size(), 6U);
  EXPECT_EQ(first({.n = 7}), first({.n = 7}));
}

}  // namespace
}  // namespace svmrates
