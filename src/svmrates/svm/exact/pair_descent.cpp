// A wide kernel is nearly constant, so a step in one coefficient mostly shifts f as a whole, and must be short. A step
// that moves two against each other does not (Platt's method, with Fan, Chen and Lin's choice of the pair). Steps are
// taken within a working set of the rows nearest to moving, so each costs that set's size and not the sample's.
// Here beta = y v, and the dual's gradient in beta_i is y_i - f(x_i), without the offset.
#include "svmrates/svm/exact/pair_descent.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {
namespace {

constexpr std::size_t kMostPairedRows = 2048;  // whose matrix takes 32 MB
constexpr double kPairedBand = 0.1;            // a row sits out if it is this far from pairing with any other
// A working set is solved until its worst violation is this share of the first: the rows outside have moved by then.
constexpr double kViolationLeft = 0.03;
constexpr std::size_t kMostStepsPerRow = 20;
constexpr double kLeastCurvature = 1e-12;  // of the largest k(x, x); two equal points have none
constexpr double kStepNanosecondsPerRow = 4;
constexpr double kLookNanoseconds = 50;

class PairedRows {
 public:
  // Without an offset, sum beta is free. A last, idle row with no features and no bounds then pairs with any other.
  PairedRows(std::vector<Row> rows, const RowKernel& kernel, std::span<const double> diagonal,
             const DualProblem& problem, const DualPoint& point)
      : rows_(std::move(rows)),
        points_(kernel.points),
        columns_(kernel.points, rows_, kernel.axis, kernel.kernel, kernel.gamma, 0),
        least_curvature_(kLeastCurvature * problem.diagonal),
        matrix_(rows_.size() + 1) {
    for (const Row i : rows_) {
      const double label = problem.labels[i];
      const double bound = label * problem.costs[i];
      append(label * point.coefficients[i], std::min(bound, 0.0), std::max(bound, 0.0), diagonal[i]);
      gradient_.push_back(label * (1 - point.margins[i]) + point.offset);
    }
    if (problem.offset) return;
    append(0, -kInfinity, kInfinity, 0);
    gradient_.push_back(0);
  }

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] double beta(std::size_t k) const { return beta_[k]; }
  // Midway between the highest gradient of a row that can rise and the lowest of one that can fall.
  [[nodiscard]] double offset() const { return offset_; }

  // Returns the steps taken.
  std::size_t solve() {
    double goal = 0;
    for (std::size_t steps = 0;; ++steps) {
      const auto [rising, highest, lowest] = extremes();
      offset_ = (highest + lowest) / 2;
      if (steps == 0) goal = std::max(kViolationLeft * (highest - lowest), 0.0);
      if (!(highest - lowest > goal) || steps == kMostStepsPerRow * beta_.size()) return steps;
      step(rising, best_partner(rising));
    }
  }

 private:
  struct Extremes {
    std::size_t rising = 0;
    double highest = -kInfinity;
    double lowest = kInfinity;
  };

  void append(double beta, double low, double high, double diagonal) {
    beta_.push_back(beta);
    low_.push_back(low);
    high_.push_back(high);
    diagonal_.push_back(diagonal);
    rise_bar_.push_back(0);
    fall_bar_.push_back(0);
    set_beta(beta_.size() - 1, beta);
  }

  void set_beta(std::size_t k, double beta) {
    beta_[k] = beta;
    rise_bar_[k] = beta < high_[k] ? 0 : kInfinity;
    fall_bar_[k] = beta > low_[k] ? 0 : kInfinity;
  }

  [[nodiscard]] Extremes extremes() const {
    Extremes found;
    for (std::size_t k = 0; k < beta_.size(); ++k) {
      if (gradient_[k] - rise_bar_[k] > found.highest) found = {k, gradient_[k], found.lowest};
      if (gradient_[k] + fall_bar_[k] < found.lowest) found.lowest = gradient_[k];
    }
    return found;
  }

  [[nodiscard]] double curvature(std::size_t i, std::size_t j, double kernel) const {
    return std::max(diagonal_[i] + diagonal_[j] - 2 * kernel, least_curvature_);
  }

  // The pair gains  difference^2 / (2 curvature).
  [[nodiscard]] std::size_t best_partner(std::size_t i) {
    const std::span<const double> kernel = row(i);
    std::size_t best = i;
    double best_gain = 0;
    for (std::size_t j = 0; j < beta_.size(); ++j) {
      const double difference = gradient_[i] - gradient_[j] - fall_bar_[j];
      const double signed_square = difference * std::abs(difference);
      if (signed_square <= best_gain * curvature(i, j, kernel[j])) continue;
      best = j;
      best_gain = signed_square / curvature(i, j, kernel[j]);
    }
    return best;
  }

  void step(std::size_t i, std::size_t j) {
    const double to_high = high_[i] - beta_[i];
    const double to_low = beta_[j] - low_[j];
    const double length = std::min({(gradient_[i] - gradient_[j]) / curvature(i, j, row(i)[j]), to_high, to_low});
    set_beta(i, length == to_high ? high_[i] : beta_[i] + length);
    set_beta(j, length == to_low ? low_[j] : beta_[j] - length);
    add_multiple(-length, row(i), gradient_.data());
    add_multiple(length, row(j), gradient_.data());
  }

  [[nodiscard]] std::span<const double> row(std::size_t k) {
    std::vector<double>& values = matrix_[k];
    if (values.empty()) {
      values.resize(columns_.padded_size() + 1);
      if (k < rows_.size()) columns_.compute(points_[rows_[k]], {0, columns_.padded_size()}, values.data());
      values[rows_.size()] = 0;
    }
    return {values.data(), beta_.size()};
  }

  std::vector<Row> rows_;
  const Points& points_;
  KernelColumns columns_;
  double least_curvature_;
  std::vector<std::vector<double>> matrix_;  // each row once it is needed
  std::vector<double> beta_;
  std::vector<double> low_;
  std::vector<double> high_;
  std::vector<double> rise_bar_;  // infinite for a row that cannot rise, and otherwise 0
  std::vector<double> fall_bar_;
  std::vector<double> diagonal_;
  std::vector<double> gradient_;
  double offset_ = 0;
};

// Half of the rows are those whose beta would rise soonest, and half those whose beta would fall, since a pair needs
// one of each. A row's distance from moving is negative if it should move already.
std::vector<Row> rows_to_pair(const DualProblem& problem, const DualPoint& point) {
  std::array<std::vector<std::pair<double, Row>>, 2> sides;
  double worst = 0;
  for (Row i = 0; i < problem.size(); ++i) {
    const double spare = point.margins[i] - 1;
    const bool rests = point.coefficients[i] == (spare > 0 ? 0 : problem.costs[i]);
    const bool would_grow = (spare > 0) == rests;
    sides[would_grow == (problem.labels[i] > 0) ? 0 : 1].emplace_back(rests ? std::abs(spare) : -std::abs(spare), i);
    if (!rests) worst = std::max(worst, std::abs(spare));
  }
  std::vector<Row> rows;
  for (auto& side : sides) {
    std::erase_if(side, [&](const auto& entry) { return entry.first > worst + kPairedBand; });
    std::ranges::sort(side);
    for (std::size_t k = 0; k < std::min(side.size(), kMostPairedRows / 2); ++k) rows.push_back(side[k].second);
  }
  std::ranges::sort(rows);
  return rows;
}

void set_coefficient(KernelSums& sums, const DualProblem& problem, DualPoint& point, Row i, double coefficient) {
  if (coefficient != point.coefficients[i]) sums.add(i, problem.labels[i] * (coefficient - point.coefficients[i]));
  point.coefficients[i] = coefficient;
}

// Pairs keep sum y v as it is, so it must start at 0. The heavier class gives way, its free coefficients first.
void balance_classes(KernelSums& sums, const DualProblem& problem, DualPoint& point) {
  double excess = imbalance(problem, point.coefficients);
  for (const bool free_only : {true, false}) {
    for (Row i = 0; i < problem.size(); ++i) {
      if (problem.labels[i] * excess <= 0 || (free_only && point.coefficients[i] == problem.costs[i])) continue;
      const double cut = std::min(point.coefficients[i], std::abs(excess));
      set_coefficient(sums, problem, point, i, point.coefficients[i] - cut);
      excess -= problem.labels[i] * cut;
    }
  }
}

void read_margins(KernelSums& sums, const DualProblem& problem, DualPoint& point) {
  sums.flush();
  for (Row i = 0; i < problem.size(); ++i) point.margins[i] = problem.labels[i] * (sums.stale_value(i) + point.offset);
}

}  // namespace

std::int64_t descend_in_pairs(KernelSums& sums, const RowKernel& kernel, std::span<const double> diagonal,
                              const DualProblem& problem, DualPoint& point, const DescentLimits& limits) {
  const double deadline = sums.nanoseconds() + limits.nanoseconds;
  if (problem.offset) balance_classes(sums, problem, point);
  read_margins(sums, problem, point);
  double own_nanoseconds = 0;
  std::int64_t rounds = 0;
  while (rounds < limits.passes && sums.nanoseconds() + own_nanoseconds < deadline &&
         certify(problem, point).gap() > limits.gap) {
    PairedRows paired(rows_to_pair(problem, point), kernel, diagonal, problem, point);
    const std::size_t steps = paired.solve();
    if (steps == 0) break;
    for (std::size_t k = 0; k < paired.rows().size(); ++k) {
      set_coefficient(sums, problem, point, paired.rows()[k], std::abs(paired.beta(k)));
    }
    if (problem.offset && std::isfinite(paired.offset())) point.offset = paired.offset();
    read_margins(sums, problem, point);
    own_nanoseconds += kStepNanosecondsPerRow * static_cast<double>(steps * paired.rows().size()) +
                       kLookNanoseconds * static_cast<double>(problem.size());
    ++rounds;
  }
  return rounds;
}

}  // namespace svmrates
