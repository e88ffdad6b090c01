#pragma once

#include <memory>

#include "svmrates/core/range.hpp"
#include "svmrates/core/sample.hpp"

namespace svmrates {

// The distinct points of a sample. An atom of the distribution is one site, however many rows fall on it.
struct Sites {
  // Rows of weight 0 are left out. The rows of an unweighted sample weigh 1.
  explicit Sites(const Sample& sample);

  Points x;
  std::vector<std::uint32_t> rows;
  std::vector<double> weights;
  std::vector<double> label_sums;  // of weight times label
};

// A site, as seen from some centre.
struct Neighbour {
  double square;  // of the distance
  std::uint32_t site;
  std::uint32_t rows;
};

// Far more than the relative rounding error of a distance.
inline constexpr double kDistanceSlack = 1e-11;

[[nodiscard]] inline double square_distance(Point a, Point b) {
  double total = 0;
  for (std::size_t axis = 0; axis < a.size(); ++axis) total += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return total;
}

// The square distance of the k-th nearest row, in linear time. The neighbours must hold k rows.
[[nodiscard]] double kth_square(std::span<const Neighbour> neighbours, std::size_t k);

// A k-d tree over the sites. A search may also return sites that lie a little too far.
class SiteTree {
 public:
  explicit SiteTree(const Sample& sample);
  ~SiteTree();

  [[nodiscard]] static std::size_t peak_bytes(std::size_t rows, int dimension);

  [[nodiscard]] const Sites& sites() const { return sites_; }
  [[nodiscard]] std::vector<Neighbour> within(Point centre, double radius) const;
  // The sites up to `margin` beyond the k-th nearest row, which is known to lie within `bound`.
  [[nodiscard]] std::vector<Neighbour> nearest(Point centre, std::size_t k, double margin = 0,
                                               double bound = kInfinity) const;

 private:
  struct Index;

  Sites sites_;
  std::unique_ptr<const Index> index_;
};

}  // namespace svmrates
