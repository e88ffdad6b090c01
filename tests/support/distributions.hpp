#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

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
