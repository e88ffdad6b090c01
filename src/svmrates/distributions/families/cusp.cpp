#include <algorithm>
#include <cmath>

#include "svmrates/distributions/families.hpp"
#include "svmrates/distributions/layered.hpp"

namespace svmrates {
namespace {

// Xiang and Zhou's Examples 1 and 2: x uniform on [-1, 1]^d and eta = 1 - |x1|^c / 10. The layers surround the
// cusp, not a decision boundary: the Bayes rule is +1 everywhere, so there is no alpha.
class Cusp final : public Layered {
 public:
  Cusp(int dimension, double c) : Layered(dimension, {.exponents = noise_exponents({}, kInfinity, kLowest)}), c_(c) {}

  [[nodiscard]] Box bounds() const override { return Box::cube(dimension(), -1, 1); }
  [[nodiscard]] std::optional<double> holder_smoothness() const override { return c_; }

 private:
  static constexpr double kLowest = 0.8;

  [[nodiscard]] double half_width() const override { return 1; }
  [[nodiscard]] double offset(Point x) const override { return x[0]; }

  void place(double offset, Point along, std::span<double> x) const override {
    x[0] = offset;
    for (std::size_t j = 1; j < x.size(); ++j) x[j] = 2 * along[j - 1] - 1;
  }

  [[nodiscard]] double modulate(double /*plain*/, Point x) const override {
    return 1 - std::pow(std::min(std::abs(x[0]), 1.0), c_) / 5;
  }

  [[nodiscard]] MarginShape shape() const override {
    return {.smoothness = c_ + 0.5, .changes_sign = false, .smallest = kLowest};
  }

  [[nodiscard]] std::optional<double> smoothness(const Loss& loss) const override {
    // The r-norm minimiser has the cusp |x|^(c/(r-1)) in place of |x|^c, so it is the smoother for r < 2.
    if (const auto r = loss.power()) {
      const double power = c_ / (*r - 1);
      return (std::fmod(power, 2) == 0 ? power + c_ : power) + 0.5;
    }
    return Layered::smoothness(loss);
  }

  double c_;
};

}  // namespace

std::shared_ptr<const Distribution> make_cusp(Parameters& parameters) {
  const int dimension = read_dimension(parameters);
  return std::make_shared<Cusp>(dimension, parameters.number("c", {0, 1, false, true}, 0.05));
}

}  // namespace svmrates
