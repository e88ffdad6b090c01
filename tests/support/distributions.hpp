#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "svmrates/core/decision_function.hpp"
#include "svmrates/distributions/distribution.hpp"

namespace svmrates::testing {

// The distribution of a config with this family and these further keys.
inline std::shared_ptr<const Distribution> distribution(const std::string& family, Values values = {}) {
  values["family"] = family;
  Parameters parameters("distribution.", std::move(values));
  auto made = make_distribution(parameters);
  parameters.reject_unknown();
  return made;
}

struct Example {
  std::string family;
  Values values;

  [[nodiscard]] auto make() const { return distribution(family, values); }
  [[nodiscard]] std::string name() const {
    std::string text = family;
    for (const auto& [key, value] : values) text += " " + key + "=" + to_string(value);
    return text;
  }
};

// Every family, in one dimension and in more.
inline std::vector<Example> example_distributions() {
  std::vector<Example> examples;
  for (const double d : {1.0, 2.0, 3.0}) {
    for (const char* family : {"multiscale", "flat", "sphere"}) {
      examples.push_back({family, {{"dimension", d}, {"alpha", 1.5 / d}, {"kappa", d}}});
    }
    examples.push_back({"hypercube", {{"dimension", d}, {"alpha", 1.5 / d}, {"kappa", d}, {"scale", 0.7}}});
    examples.push_back({"holder", {{"dimension", d}, {"s", d / 2}, {"kappa", 1.0}, {"scale", 0.45}}});
  }
  for (const double d : {1.0, 2.0}) {
    examples.push_back({"separated", {{"dimension", d}, {"kappa", 2.0}}});
    examples.push_back({"plateau", {{"dimension", d}, {"alpha", 1.5}}});
    examples.push_back({"sobolev", {{"dimension", d}, {"s", 0.7}, {"kappa", d == 1 ? 0.5 : kInfinity}}});
    examples.push_back({"cusp", {{"dimension", d}, {"c", 0.3}}});
    examples.push_back({"manifold", {{"base", "sphere"}, {"dimension", d}, {"ambient_dimension", 3.0}}});
    examples.push_back(
        {"formula", {{"dimension", d}, {"low", -1.0}, {"eta", "0.5+0.4*sin(5*x1)"}, {"density", "(x1>-0.7)*(2+x1)"}}});
  }
  return examples;
}

// A decision function given point by point, which counts its calls.
class Rule final : public DecisionFunction {
 public:
  explicit Rule(std::function<double(Point)> f, std::optional<double> scale = {}) : f_(std::move(f)), scale_(scale) {}

  [[nodiscard]] std::vector<double> evaluate(const Points& points) const override {
    ++calls;
    std::vector<double> values(points.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = f_(points[i]);
    return values;
  }
  [[nodiscard]] std::optional<double> length_scale() const override { return scale_; }

  mutable int calls = 0;

 private:
  std::function<double(Point)> f_;
  std::optional<double> scale_;
};

}  // namespace svmrates::testing
