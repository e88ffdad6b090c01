#include "svmrates/svm/grid/grid_gram.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <cmath>

#include "svmrates/svm/dual/matrix_system.hpp"
#include "svmrates/svm/grid/descent.hpp"
#include "svmrates/svm/grid/grid_function.hpp"
#include "svmrates/svm/grid/line_system.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {
namespace {

// The sample's indices by cell. `cells` gets the occupied cells, and `ends` where the indices of each end.
std::vector<Row> sort_by_cell(const Points& points, const Lattice& lattice, std::vector<Lattice::Key>& cells,
                              std::vector<Row>& ends) {
  std::vector<hwy::uint128_t> entries(points.size());
  std::array<double, kMaxGridDimension + 1> unused{};
  for (Row i = 0; i < entries.size(); ++i) {
    const Lattice::Key entry = lattice.key(lattice.locate(points[i], unused.data())) << 32U | i;
    entries[i] = {static_cast<std::uint64_t>(entry), static_cast<std::uint64_t>(entry >> 64U)};
  }
  hwy::Sorter()(entries.data(), entries.size(), hwy::SortAscending());
  std::vector<Row> order(entries.size());
  for (Row k = 0; k < entries.size(); ++k) {
    order[k] = static_cast<Row>(entries[k].lo);
    const Lattice::Key cell = Lattice::Key{entries[k].hi} << 32U | entries[k].lo >> 32U;
    if (cells.empty() || cell != cells.back()) {
      cells.push_back(cell);
      ends.push_back(0);
    }
    ends.back() = k + 1;
  }
  return order;
}

class GridGram final : public Gram {
 public:
  GridGram(const Sample& sample, const BoundingBox& box, double gamma, int taps, double shift)
      : lattice_(box, gamma, taps, shift), gamma_(gamma), features_{&lattice_.stencil(), &windows_} {
    std::vector<Lattice::Key> cells;
    std::vector<Row> ends;
    std::vector<std::uint32_t> handles;
    order_ = sort_by_cell(sample.x, lattice_, cells, ends);
    store_ = std::make_shared<NodeStore>(lattice_, cells, handles, windows_);
    weights_.resize(store_->size());

    const std::size_t stride = features_.stride();
    std::vector<double>& records = features_.records;
    records.resize(order_.size() * stride);
    for (std::size_t k = 0; k < order_.size(); ++k) lattice_.locate(sample.x[order_[k]], &records[k * stride]);
    exponentiate(1, records);
    for (std::size_t k = 0, cell = 0; k < order_.size(); ++k) {
      cell += k == ends[cell] ? 1 : 0;
      records[k * stride] *= sample.y[order_[k]];
      records[k * stride + stride - 1] = handles[cell];
    }
  }

  [[nodiscard]] const std::vector<Row>& order() const override { return order_; }
  [[nodiscard]] double largest_diagonal() const override {
    return 1 + 2 * lattice_.stencil().dimension * Stencil::kernel_error(lattice_.stencil().taps);
  }

  void update_margins(DualPoint& point) override {
    std::fill(weights_.begin(), weights_.end(), 0.0);
    features_.scatter(point.coefficients, weights_.data());
    features_.gather(weights_.data(), point.margins);
    if (point.offset == 0) return;
    for (std::size_t i = 0; i < order_.size(); ++i) point.margins[i] += features_.label(i) * point.offset;
  }

  std::int64_t descend(const DualProblem& problem, DualPoint& point, const DescentLimits& limits) override {
    return descend_on_grid(features_, weights_, problem, point, limits);
  }

  [[nodiscard]] std::size_t largest_system() const override { return is_line() ? order_.size() : 3000; }

  [[nodiscard]] double system_nanoseconds(std::size_t rows) const override {
    const auto count = static_cast<double>(rows);
    if (!is_line()) return MatrixSystem::nanoseconds(count, count / 2);
    return LineSystem::nanoseconds(count, static_cast<double>(weights_.size()), lattice_.stencil().width);
  }

  [[nodiscard]] std::unique_ptr<LinearSystem> system(std::span<const Row> rows) override {
    if (is_line()) return std::make_unique<LineSystem>(features_.select(rows));
    const GridFeatures selected = features_.select(rows);
    std::vector<double> scratch(weights_.size());
    return std::make_unique<MatrixSystem>(std::vector<std::size_t>(rows.size()),
                                          [&](std::size_t i, std::span<double> entries) {
                                            selected.scatter(std::array{1.0}, scratch.data(), i);
                                            selected.gather(scratch.data(), entries);
                                            selected.scatter(std::array{-1.0}, scratch.data(), i);
                                          });
  }

  [[nodiscard]] std::shared_ptr<const DecisionFunction> function(const DualPoint& point) override {
    return std::make_shared<GridFunction>(lattice_, store_, weights_, point.offset, gamma_);
  }

 private:
  [[nodiscard]] bool is_line() const { return lattice_.stencil().dimension == 1; }

  Lattice lattice_;
  double gamma_;
  Windows windows_;
  GridFeatures features_;
  std::vector<Row> order_;
  std::shared_ptr<const NodeStore> store_;
  std::vector<double> weights_;  // F'v at the point whose margins were last set
};

}  // namespace

std::unique_ptr<Gram> make_grid_gram(const Sample& sample, const BoundingBox& box, double gamma, int taps,
                                     double shift) {
  return std::make_unique<GridGram>(sample, box, gamma, taps, shift);
}

}  // namespace svmrates
