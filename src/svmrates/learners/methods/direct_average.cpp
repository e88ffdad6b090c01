#include "svmrates/learners/methods/direct_average.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "svmrates/core/error.hpp"
#include "svmrates/learners/methods/site_tree.hpp"
#include "svmrates/svm/grid/lattice.hpp"
#include "svmrates/svm/simd/vector_math.hpp"

namespace svmrates {

// Some sites, axis after axis, so that the sums over them vectorise.
class SiteColumns {
 public:
  SiteColumns(const Sites& sites, std::span<const Neighbour> chosen)
      : coordinates_(chosen.size() * sites.x.dimension), weights_(chosen.size()), label_sums_(chosen.size()) {
    for (std::size_t j = 0; j < chosen.size(); ++j) {
      const Point x = sites.x[chosen[j].site];
      for (std::size_t axis = 0; axis < x.size(); ++axis) coordinates_[axis * chosen.size() + j] = x[axis];
      weights_[j] = sites.weights[chosen[j].site];
      label_sums_[j] = sites.label_sums[chosen[j].site];
    }
  }

  // Every kernel is divided by the largest, so that the sums cannot underflow. With b a site near x, the exponents are
  // differences of (|x - a|^2 - |x - b|^2) / 2 = (a - b) . ((a - b)/2 + b - x), which does not cancel when x is far.
  [[nodiscard]] double mean_label(Point x, Point b, double width) const {
    std::vector<double> kernels(weights_.size());
    for (std::size_t axis = 0; axis < x.size(); ++axis) {
      const double* a = &coordinates_[axis * kernels.size()];
      const double origin = b[axis];
      const double offset = origin - x[axis];
      for (std::size_t j = 0; j < kernels.size(); ++j) kernels[j] += (a[j] - origin) * ((a[j] - origin) / 2 + offset);
    }
    const double least = std::ranges::min(kernels);
    const double gamma = std::min(std::pow(width, -2), std::numeric_limits<double>::max());
    constexpr double kNegligibleExponent = 300;
    for (double& gap : kernels) gap = std::min((gap - least) * gamma, kNegligibleExponent);
    exponentiate(-2, kernels);
    return inner_product(kernels, label_sums_.data()) / inner_product(kernels, weights_.data());
  }

 private:
  std::vector<double> coordinates_;
  std::vector<double> weights_;
  std::vector<double> label_sums_;
};

namespace {

// The share of the box that lies within `radius` of x along every axis.
double share_of_box(const BoundingBox& box, Point x, double radius) {
  double share = 1;
  for (std::size_t axis = 0; axis < x.size(); ++axis) {
    const double overlap = std::min(box.high[axis], x[axis] + radius) - std::max(box.low[axis], x[axis] - radius);
    if (box.high[axis] > box.low[axis]) share *= overlap / (box.high[axis] - box.low[axis]);
  }
  return share;
}

}  // namespace

struct DirectAverage::Arranged {
  explicit Arranged(const Sample& sample)
      : tree(sample),
        box(tree.sites().x),
        all(tree.sites(), tree.within(tree.sites().x[0], kInfinity)),
        total_weight(std::reduce(tree.sites().weights.begin(), tree.sites().weights.end())) {}

  SiteTree tree;
  BoundingBox box;
  SiteColumns all;
  double total_weight;
};

DirectAverage::DirectAverage(Sample sample) : sample_(std::move(sample)) {
  const auto weightless = static_cast<std::size_t>(std::ranges::count(sample_.weights, 0.0));
  if (sample_.size() == weightless) throw InputError("kernel-average needs at least 1 point of positive weight, got 0");
}

DirectAverage::~DirectAverage() = default;

double DirectAverage::mean_label(Point x, double width) const {
  std::call_once(once_, [&] { arranged_ = std::make_unique<Arranged>(std::exchange(sample_, {})); });
  const auto& [tree, box, all, total_weight] = *arranged_;
  const Sites& sites = tree.sites();
  const Neighbour nearest = std::ranges::min(tree.nearest(x, 1), {}, &Neighbour::square);

  // Under the kernel, all sites beyond this radius together weigh less than kLeftOut times the nearest.
  constexpr double kLeftOut = 1e-7;
  const double widths = std::sqrt(std::log(total_weight / kLeftOut) - std::log(sites.weights[nearest.site]));
  const double radius = std::hypot(std::sqrt(nearest.square), widths * width);

  constexpr double kShareWorthFinding = 0.25;  // to find a site costs several times as much as to add it
  if (share_of_box(box, x, radius) > kShareWorthFinding) return all.mean_label(x, sites.x[nearest.site], width);
  return SiteColumns(sites, tree.within(x, radius)).mean_label(x, sites.x[nearest.site], width);
}

}  // namespace svmrates
