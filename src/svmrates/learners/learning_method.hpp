#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "svmrates/analysis/population_fit.hpp"
#include "svmrates/learners/learner.hpp"
#include "svmrates/learners/pattern_search.hpp"
#include "svmrates/risk/excess_risk.hpp"
#include "svmrates/theory/theorem.hpp"

namespace svmrates {

class CountedSample;

// What a search for hyperparameters knows of its samples.
struct SearchScope {
  std::size_t n = 1;
  int dimension = 1;
  // Calibration knows the distribution's coarsest feature. Tuning knows only the sample's E|X - EX|^2.
  std::optional<double> feature_length = {};
  double variance = 1;
  bool wide_scan = false;  // also scan the strong regularisation that a faint signal needs
};

// How exactly a fit is computed: a rung of the accuracy audit's ladder.
struct Accuracy {
  int level = 0;            // 0 is loose and fast
  bool reference = false;   // not that level's settings, but the tighter ones against which it is checked
  double least_excess = 0;  // smaller excess risks than this need not be resolved
};

// Where a learner cannot tell points apart, so that they may be counted in bins.
struct Blur {
  double length = 0;
  bool lattice = false;  // it sees only which cube of this side, counted from the origin, holds a point
};

// The left side must not exceed the right.
struct Inequality {
  const char* name;
  double left;
  double right;
};

using ExponentsByName = std::map<std::string, double>;

// A learner as a study sees it. Every kind is one: the SVM, the baselines, a command and a user's class. Beyond
// Learner's, only name() and description() must be overridden; each other default suits a plain learner.
class LearningMethod : public Learner {
 public:
  // For the tables: "knn". And for a paper, in LaTeX: "the $k$-nearest-neighbour rule".
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string description() const = 0;
  // Raise it whenever a correction changes the fits: it is part of their keys.
  [[nodiscard]] virtual int revision() const { return 1; }
  // A user's code can change under the same identity, and must not be started by a forecast.
  [[nodiscard]] virtual bool is_users_own() const { return false; }
  // The loss that it minimises, if it has one.
  [[nodiscard]] virtual std::shared_ptr<const Loss> loss() const { return nullptr; }
  // Time grows like rows^growth.
  [[nodiscard]] virtual double growth(int /*dimension*/) const { return 1.05; }

  // --- Hyperparameters ---

  // Those on which the predictions do not depend here, each at a value that will do.
  [[nodiscard]] virtual Hyperparameters idle() const { return {}; }
  // Where calibration and tuning look. By default, over each declared range in steps of sqrt(2).
  [[nodiscard]] virtual std::vector<SearchAxis> search_axes(const SearchScope& scope) const;
  // A plausible choice, for estimates of cost before calibration. By default, the middle of each scan.
  [[nodiscard]] virtual Hyperparameters typical(const SearchScope& scope) const;
  // Empty unless it averages over a neighbourhood whose radius the hyperparameters set.
  [[nodiscard]] virtual std::optional<double> reach(const Hyperparameters& /*at*/) const { return std::nullopt; }

  // --- Theory ---

  // The theorem to run and to compare with, if the config names none. May be null.
  [[nodiscard]] virtual std::shared_ptr<const Theorem> default_theorem(const TheoryPoint& /*point*/) const {
    return nullptr;
  }
  // The exponents for an eta of Hoelder smoothness s, if it has a schedule of its own. Otherwise it runs a theorem's.
  [[nodiscard]] virtual ExponentsByName own_exponents(double /*s*/, int /*dimension*/) const { return {}; }
  // Sentences for the reader. `judged`: some rate stands beside a theorem.
  [[nodiscard]] virtual std::vector<std::string> caveats(bool /*judged*/) const { return {}; }

  // --- Training ---

  // The highest level of Accuracy; 0 if it computes its function exactly, and so needs no audit.
  [[nodiscard]] virtual int tightest_level() const { return 0; }
  // The user set the accuracy, so the audit only measures it.
  [[nodiscard]] virtual bool has_fixed_accuracy() const { return false; }
  [[nodiscard]] virtual Trained fit(const Sample& sample, const Hyperparameters& at, Accuracy /*accuracy*/,
                                    Rng& rng) const {
    return train_at(sample, at, rng);
  }
  // Fits every candidate at level 0, and hands each to `take` with its position. May share work between them.
  virtual void fit_each(const Sample& sample, std::span<const Hyperparameters> candidates, Rng& rng,
                        const std::function<void(std::size_t, const Trained&)>& take) const;
  // Present if it takes weighted rows, and so can learn from counts.
  [[nodiscard]] virtual std::optional<Blur> blur(const Hyperparameters& /*at*/) const { return std::nullopt; }
  // Only with a blur. By default, fit() on the rows of bins of that size.
  [[nodiscard]] virtual Trained fit_counts(const CountedSample& sample, const Hyperparameters& at, Accuracy accuracy,
                                           Rng& rng) const;
  // What must hold of every fit, if its risk was integrated over `domain`.
  [[nodiscard]] virtual std::vector<Inequality> inequalities(const Trained& /*trained*/, const ExcessRisk& /*risk*/,
                                                             const Box& /*domain*/) const {
    return {};
  }

  // --- Decomposition, for a learner that minimises a risk plus a penalty ---

  [[nodiscard]] virtual bool decomposes() const { return false; }
  [[nodiscard]] virtual PopulationFit fit_population(const Distribution& distribution, const Hyperparameters& at) const;
  [[nodiscard]] virtual double penalty(const Hyperparameters& /*at*/, double /*norm*/) const { return 0; }
};

// The schedule of a theorem, under the names of the hyperparameters. Empty if it has none.
ExponentsByName exponents_of(const Claim& claim);
// Lets a theorem that takes an exponent of the schedule as its input read it from those that the config gives.
void offer_exponents(const ExponentsByName& given, TheoryPoint& point);

}  // namespace svmrates
