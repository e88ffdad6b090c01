// Dual coordinate descent in random order, with two additions. Rows that rest on a bound, well away from the margin,
// sit out until the next check of the gap. And where f hugs the margin the coefficients creep the same way for many
// passes, so each pass starts from Nesterov's extrapolation of the last two, restarted whenever the dual falls.
#include "svmrates/svm/grid/descent.hpp"

#include <cmath>
#include <numeric>

#include "svmrates/svm/dual/shuffle.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {
namespace {

class GridDescent {
 public:
  GridDescent(const GridFeatures& features, std::vector<double>& weights, const DualProblem& problem, DualPoint& point)
      : features_(features),
        weights_(weights),
        problem_(problem),
        point_(point),
        proximal_(problem),
        visit_nanoseconds_(Stencil::nanoseconds(features.stencil->dimension, features.stencil->taps) +
                           (problem.hinge ? 3 : 30)),
        offset_{point.offset, problem.offset ? 0.1 : 0} {}

  std::int64_t run(const DescentLimits& limits) {
    const auto may_go_on = [&] { return passes_ < limits.passes && nanoseconds_ < limits.nanoseconds; };
    Certificate certificate = certify(problem_, point_);
    while (certificate.gap() > limits.gap && may_go_on()) {
      wake_rows();
      // The estimate is scaled by how far the last one fell short, at least for a smooth loss.
      const double goal =
          std::max(0.7 * limits.gap * (certificate.primal - certificate.absolute_gap), 0.03 * certificate.absolute_gap);
      const double deadline = 2 * nanoseconds_ + 10 * visit_nanoseconds_ * static_cast<double>(problem_.size());
      do {
        pass();
      } while (estimated_gap_ > goal && nanoseconds_ < deadline && may_go_on());
      certificate = check();
    }
    return passes_;
  }

 private:
  [[nodiscard]] bool is_resting(const Coordinate& at) const {
    return problem_.hinge && (((at.coefficient == 0) & (at.shortfall < -rest_distance_)) |
                              ((at.coefficient == at.cost) & (at.shortfall > rest_distance_)));
  }

  void wake_rows() {
    awake_.resize(problem_.size());
    std::size_t count = 0;
    for (Row i = 0; i < problem_.size(); ++i) {
      const double coefficient = point_.coefficients[i];
      awake_[count] = {coefficient, coefficient, problem_.costs[i], i, static_cast<float>(1 - point_.margins[i])};
      count += is_resting(awake_[count]) ? 0 : 1;
    }
    awake_.resize(count);
    shuffler_.shuffle(awake_);
    previous_weights_ = weights_;
    resting_dual_ = 0;
    dual_ = -kInfinity;
    streak_ = 0;
  }

  void pass() {
    extrapolate(std::max((streak_ - 1) / (streak_ + 2), 0.0));
    // The rows of a block are strangers, so to shuffle the blocks is as good as to shuffle the rows.
    blocks_.resize((awake_.size() + GridFeatures::kBlock - 1) / GridFeatures::kBlock);
    std::iota(blocks_.begin(), blocks_.end(), 0);
    shuffler_.shuffle(blocks_);
    if (awake_.size() < 256) shuffler_.shuffle(awake_);
    // The method of multipliers for sum y v = 0.
    offset_.value += offset_.stiffness * imbalance_;
    const double offset_before = offset_.value;
    movement_ = features_.sweep(proximal_, awake_, blocks_, weights_.data(), offset_);
    if (problem_.offset) imbalance_ += (offset_.value - offset_before) / offset_.stiffness;
    ++passes_;
    nanoseconds_ += visit_nanoseconds_ * static_cast<double>(awake_.size()) + static_cast<double>(weights_.size());
    review();
  }

  // Moves the coefficients on by `momentum` times their last change, but not out of their bounds.
  void extrapolate(double momentum) {
    for (std::size_t j = 0; j < weights_.size(); ++j) {
      const double weight = weights_[j];
      weights_[j] += momentum * (weight - previous_weights_[j]);
      previous_weights_[j] = weight;
    }
    for (Coordinate& at : awake_) {
      const double wanted = at.coefficient + momentum * (at.coefficient - at.previous);
      at.previous = at.coefficient;
      at.coefficient = proximal_.project(at.cost, wanted);
      const double correction = at.coefficient - wanted;
      if (correction != 0) features_.scatter({&correction, 1}, weights_.data(), at.row);
      if (problem_.offset) {
        const double change = problem_.labels[at.row] * (at.coefficient - at.previous);
        imbalance_ += change;
        offset_.value += offset_.stiffness * change;
      }
    }
  }

  // After a pass: estimates the gap, restarts the momentum if the dual fell, and lets rows rest.
  void review() {
    double dual = resting_dual_ - inner_product(weights_, weights_.data()) / 2 - offset_.value * imbalance_;
    if (problem_.hinge) {
      rest_distance_ = static_cast<float>(5 * std::sqrt(movement_ / static_cast<double>(awake_.size() + 1)));
      double gap = 0;
      double resting = 0;
      std::size_t count = 0;
      for (const Coordinate at : awake_) {
        dual += at.coefficient;
        gap += at.cost * (at.shortfall + std::abs(at.shortfall)) / 2 - at.coefficient * at.shortfall;
        const bool rests = is_resting(at) & (at.coefficient == at.previous);
        point_.coefficients[at.row] = at.coefficient;
        resting += rests * at.coefficient;
        awake_[count] = at;
        count += rests ? 0 : 1;
      }
      awake_.resize(count);
      resting_dual_ += resting;
      estimated_gap_ = gap + movement_;
    } else {
      for (const Coordinate& at : awake_) dual += at.cost * problem_.loss->dual(at.coefficient / at.cost);
      estimated_gap_ = gap_per_movement_ * movement_;
    }
    estimated_gap_ += std::abs(imbalance_);
    streak_ = dual < dual_ ? 0 : streak_ + 1;
    dual_ = dual;
  }

  Certificate check() {
    for (const Coordinate& at : awake_) point_.coefficients[at.row] = at.coefficient;
    features_.gather(weights_.data(), point_.margins);
    point_.offset = offset_.value;
    if (problem_.offset) {
      for (std::size_t i = 0; i < problem_.size(); ++i) point_.margins[i] += problem_.labels[i] * point_.offset;
    }
    nanoseconds_ += visit_nanoseconds_ * static_cast<double>(problem_.size());
    const Certificate certificate = certify(problem_, point_);
    if (movement_ > 0) gap_per_movement_ = certificate.absolute_gap / movement_;
    return certificate;
  }

  const GridFeatures& features_;
  std::vector<double>& weights_;
  const DualProblem& problem_;
  DualPoint& point_;
  Proximal proximal_;
  double visit_nanoseconds_;
  MovingOffset offset_;
  double imbalance_ = problem_.offset ? imbalance(problem_, point_.coefficients) : 0;

  Shuffler shuffler_;
  std::vector<Coordinate> awake_;
  std::vector<Row> blocks_;
  float rest_distance_ = 0.3F;

  std::vector<double> previous_weights_;
  double streak_ = 0;  // passes since the dual last fell
  double dual_ = 0;    // up to a constant
  double resting_dual_ = 0;

  double movement_ = 0;
  double gap_per_movement_ = 1;
  double estimated_gap_ = 0;
  std::int64_t passes_ = 0;
  double nanoseconds_ = 0;
};

}  // namespace

std::int64_t descend_on_grid(const GridFeatures& features, std::vector<double>& weights, const DualProblem& problem,
                             DualPoint& point, const DescentLimits& limits) {
  return GridDescent(features, weights, problem, point).run(limits);
}

}  // namespace svmrates
