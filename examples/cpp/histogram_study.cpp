// Measures the rate of a learner of your own: the histogram rule on [0, 1].
// Usage: histogram_study OUTPUT_FOLDER
#include <algorithm>
#include <iostream>

#include "svmrates/svmrates.hpp"

namespace {

// The mean label in each of some equal bins.
class Histogram final : public svmrates::DecisionFunction {
 public:
  Histogram(const svmrates::Sample& sample, std::size_t bins) : means_(bins) {
    std::vector<double> counts(means_.size());
    for (std::size_t i = 0; i < sample.size(); ++i) {
      const std::size_t bin = bin_of(sample.x[i]);
      means_[bin] += (sample.y[i] - means_[bin]) / ++counts[bin];
    }
  }

  [[nodiscard]] std::vector<double> evaluate(const svmrates::Points& points) const override {
    std::vector<double> values(points.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = means_[bin_of(points[i])];
    return values;
  }

 private:
  [[nodiscard]] std::size_t bin_of(svmrates::Point x) const {
    return std::min(static_cast<std::size_t>(x[0] * static_cast<double>(means_.size())), means_.size() - 1);
  }

  std::vector<double> means_;
};

class HistogramRule final : public svmrates::Learner {
 public:
  [[nodiscard]] std::vector<svmrates::Hyperparameter> hyperparameters() const override {
    return {{.name = "bins", .whole = true}};
  }

  [[nodiscard]] svmrates::Trained train_at(const svmrates::Sample& sample, const svmrates::Hyperparameters& at,
                                           svmrates::Rng& /*rng*/) const override {
    return {.function = std::make_shared<Histogram>(sample, static_cast<std::size_t>(at["bins"]))};
  }

  // Change this with the code, or the folder's old fits are reused.
  [[nodiscard]] std::string identity() const override { return "histogram rule, version 1"; }
};

// For a Lipschitz eta, the squared bias h^2 and the variance 1/(n h) balance at n^(-2/3).
constexpr const char* kConfig = R"({
  "name": "histogram rule",
  "distribution": {"family": "flat", "alpha": 2, "kappa": 1},
  "learner": {"name": "histogram", "loss": "least-squares"},
  "schedule": {"bins_exponent": 0.3333, "bins_constant": 1},
  "sizes": {"from": 512, "to": 32768},
  "replicates": {"half_width": 0.01},
  "expect": {"beta": 0.6667, "risk": "surrogate", "verdict": "tight"}
})";

}  // namespace

int main(int argc, char** argv) {
  const std::filesystem::path folder = argc > 1 ? argv[1] : "out/histogram";
  svmrates::StudySpec study = svmrates::parse_config(kConfig, "histogram");
  study.use_learner(std::make_shared<HistogramRule>());
  const svmrates::StudyResult result = svmrates::run_study(svmrates::make_plan(study), folder);
  svmrates::write_outputs(result, folder);
  std::cout << svmrates::summary_text(result);
  return svmrates::unmet_expectations(result).empty() && result.failed() == 0 ? 0 : 1;
}
