#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <boost/math/quadrature/gauss.hpp>
#include <cmath>
#include <numbers>

#include "support/distributions.hpp"
#include "svmrates/risk/excess_risk.hpp"

// Random laws with a density prod_i g_i(x_i), a margin prod_i m_i(x_i) and f = f(x1). With m_i > 0 for i > 1, every
// risk is a product of one-dimensional integrals, which a Gauss rule takes between the known edges of the features.
namespace svmrates {
namespace {

// A function of one variable from 0 to 1, as text and as code, with places between which it is smooth and slow.
struct Shape {
  std::string text;
  std::function<double(double)> at;
  std::vector<double> edges = {};
  double mass = 1;  // roughly its integral
};

double log_uniform(Rng& rng, double low, double high) { return low * std::pow(high / low, uniform(rng)); }

std::vector<double> steps_around(double centre, double step, int count) {
  std::vector<double> edges;
  for (int k = -count; k <= count; ++k) edges.push_back(centre + k * step);
  return edges;
}

Shape random_shape(Rng& rng, const std::string& x, double narrowest, double reach) {
  const double centre = 2 * uniform(rng) - 1;
  const double width = log_uniform(rng, narrowest, 0.1);
  switch (rng() % (reach > 2 ? 3 : 4)) {
    case 0:
      return {fmt::format("exp(-(({}-({}))/{})^2)", x, centre, width),
              [=](double t) { return std::exp(-std::pow((t - centre) / width, 2)); }, steps_around(centre, width, 7),
              width};
    case 1:
      return {fmt::format("(abs({}-({}))<{})", x, centre, width),
              [=](double t) { return std::abs(t - centre) < width ? 1.0 : 0.0; }, steps_around(centre, width, 1),
              width};
    case 2:
      return {fmt::format("({}>{})", x, centre), [=](double t) { return t > centre ? 1.0 : 0.0; }, {centre}};
    default:
      const int periods = 1 << (rng() % 11);  // a power of 2 is in step with every grid
      return {fmt::format("(1+cos(2*pi*{}*{}))/2", periods, x),
              [=](double t) { return (1 + std::cos(2 * std::numbers::pi * periods * t)) / 2; },
              steps_around(0, 0.5 / periods, 4 * periods)};
  }
}

struct Axis {
  Shape density;
  Shape margin;

  [[nodiscard]] double mean(const std::function<double(double)>& function, double reach) const {
    std::vector<double> edges = steps_around(0, 1.0 / 8, 80);
    for (const Shape* shape : {&density, &margin}) edges.insert(edges.end(), shape->edges.begin(), shape->edges.end());
    for (double& edge : edges) edge = std::clamp(edge, -reach, reach);
    std::ranges::sort(edges);
    double total = 0;
    double mass = 0;
    using Gauss = boost::math::quadrature::gauss<double, 10>;
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
      total += Gauss::integrate([&](double t) { return density.at(t) * function(t); }, edges[i], edges[i + 1]);
      mass += Gauss::integrate(density.at, edges[i], edges[i + 1]);
    }
    return total / mass;
  }
};

// A normal density with a feature of like mass, and a margin with a feature. On the first axis the margin has the sign
// of x1, and elsewhere it is positive.
Axis random_axis(Rng& rng, int axis, double narrowest, double reach) {
  const std::string x = fmt::format("x{}", axis + 1);
  const Shape bump = random_shape(rng, x, narrowest, reach);
  const double height = log_uniform(rng, 0.1, 3) / bump.mass;
  const Shape dent = random_shape(rng, x, narrowest, reach);
  return {{fmt::format("exp(-{}^2/2)*(1+{}*{})", x, height, bump.text),
           [=](double t) { return std::exp(-t * t / 2) * (1 + height * bump.at(t)); }, bump.edges},
          {fmt::format("{}*(0.1+0.9*{})", axis == 0 ? "tanh(x1)" : "1", dent.text),
           [=](double t) { return (axis == 0 ? std::tanh(t) : 1) * (0.1 + 0.9 * dent.at(t)); }, dent.edges}};
}

// For each risk of each law, the distance from the truth in stated errors.
std::vector<double> misses_in(int dimension, int laws, double narrowest, double widest) {
  Rng rng = make_stream({.seed = 1, .n = static_cast<std::size_t>(dimension)});
  std::vector<double> misses;
  for (int trial = 0; trial < laws; ++trial) {
    const double reach = trial % 3 == 0 ? log_uniform(rng, 3, widest) : 2;
    std::vector<Axis> axes;
    std::string density = "1";
    std::string margin = "1";
    double other_margins = 1;
    for (int axis = 0; axis < dimension; ++axis) {
      axes.push_back(random_axis(rng, axis, narrowest, reach));
      density += "*" + axes.back().density.text;
      margin += "*" + axes.back().margin.text;
      if (axis > 0) other_margins *= axes.back().mean(axes.back().margin.at, reach);
    }
    SCOPED_TRACE(fmt::format("density {}, margin {}, reach {}", density, margin, reach));
    const auto law = testing::distribution("formula", {{"dimension", 1.0 * dimension},
                                                       {"low", -reach},
                                                       {"high", reach},
                                                       {"eta", "(1+" + margin + ")/2"},
                                                       {"density", density}});

    // |f| <= 1, so the hinge excess is |m| - m f.
    const double root = log_uniform(rng, 0.03, 1);
    const auto f = [root](double t) { return std::clamp(2 * (t - root), -1.0, 1.0); };
    Axis& first = axes.front();
    first.margin.edges.insert(first.margin.edges.end(), {root - 0.5, root, root + 0.5});
    const auto& m = first.margin.at;
    const double zero_one = other_margins * first.mean([&](double t) { return t > 0 && t < root ? m(t) : 0; }, reach);
    const double hinge = other_margins * first.mean([&](double t) { return std::abs(m(t)) - m(t) * f(t); }, reach);
    const testing::Rule rule([&](Point x) { return f(x[0]); }, trial % 2 == 0 ? std::optional(0.5) : std::nullopt);
    const ExcessRisk risk = excess_risk(*law, rule, *make_loss("hinge"), {.seed = rng()});
    EXPECT_TRUE(risk.converged);
    for (const auto& [estimate, truth] : {std::pair{risk.zero_one, zero_one}, std::pair{risk.surrogate, hinge}}) {
      misses.push_back(std::abs(estimate.value - truth) / estimate.error);
      EXPECT_LT(misses.back(), 2.5) << estimate.value << " +- " << estimate.error << ", truth " << truth;
    }

    // The sampler draws from the same law: the mean of |m| is within 5 standard errors, as |m|^2 <= |m|.
    constexpr std::size_t kDraws = 20'000;
    double drawn = 0;
    for (const double value : law->draw_points(kDraws, rng).margin) drawn += std::abs(value) / kDraws;
    const double expected = other_margins * first.mean([&](double t) { return std::abs(m(t)); }, reach);
    EXPECT_NEAR(drawn, expected, 5 * std::sqrt(expected / kDraws));
  }
  return misses;
}

// Two standard errors from 8 shifts cover 91% of the time.
TEST(RandomFormulas, SlowErrorsCoverTheTruthInEveryDimension) {
  double risks = 0;
  double covered = 0;
  for (const auto& misses : {misses_in(1, 20, 1e-7, 1000), misses_in(2, 8, 1e-4, 100), misses_in(3, 3, 1e-3, 15)}) {
    risks += static_cast<double>(misses.size());
    covered += static_cast<double>(std::ranges::count_if(misses, [](double miss) { return miss <= 1; }));
  }
  EXPECT_GE(covered, 0.85 * risks);
}

}  // namespace
}  // namespace svmrates
