#include "svmrates/core/loss.hpp"

#include <algorithm>
#include <array>

#include "svmrates/core/losses/exp_hinge.hpp"
#include "svmrates/core/losses/hinge.hpp"
#include "svmrates/core/losses/least_squares.hpp"
#include "svmrates/core/losses/logistic.hpp"
#include "svmrates/core/losses/r_norm.hpp"

namespace svmrates {
namespace {

struct LossRow {
  std::string_view name;
  std::shared_ptr<const Loss> (*make)(Parameters&);
};

template <class Kind>
std::shared_ptr<const Loss> construct_loss([[maybe_unused]] Parameters& parameters) {
  if constexpr (std::is_constructible_v<Kind, Parameters&>) {
    return std::make_shared<Kind>(parameters);
  } else {
    return std::make_shared<Kind>();
  }
}

constexpr std::array kLosses{
    LossRow{"hinge", construct_loss<HingeLoss>},       LossRow{"least-squares", construct_loss<LeastSquaresLoss>},
    LossRow{"r-norm", construct_loss<RNormLoss>},      LossRow{"exp-hinge", construct_loss<ExpHingeLoss>},
    LossRow{"logistic", construct_loss<LogisticLoss>},
};

}  // namespace

double Loss::excess(double margin, double f) const {
  // A label of probability 0 adds nothing, even where f* is infinite.
  const auto term = [&](double probability, double u, double best) {
    return probability > 0 ? probability * (value(u) - value(best)) : 0.0;
  };
  const double best = minimiser(margin);
  return std::max(term((1 + margin) / 2, f, best) + term((1 - margin) / 2, -f, -best), 0.0);
}

std::shared_ptr<const Loss> make_loss(Parameters& parameters) {
  return parameters.pick("loss", kLosses, "hinge").make(parameters);
}

std::shared_ptr<const Loss> make_loss(const std::string& name) {
  Parameters parameters("", {{"loss", name}});
  return make_loss(parameters);
}

}  // namespace svmrates
