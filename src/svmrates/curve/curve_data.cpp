#include "svmrates/curve/curve_data.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace svmrates {

Sample in_canonical_order(const Sample& data) {
  std::vector<std::size_t> rows(data.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, [&](std::size_t i, std::size_t j) {
    return data.y[i] != data.y[j] ? data.y[i] < data.y[j] : std::ranges::lexicographical_compare(data.x[i], data.x[j]);
  });
  return select_rows(data, rows);
}

std::vector<std::size_t> stratified_rows(const Sample& ordered, std::size_t n, Rng& rng) {
  const auto negatives = static_cast<std::size_t>(std::ranges::count(ordered.y, -1));
  const std::size_t drawn = std::clamp<std::size_t>((n * negatives + ordered.size() / 2) / ordered.size(), 1, n - 1);
  std::vector<std::size_t> rows = random_permutation(negatives, rng);
  rows.resize(drawn);
  const std::vector<std::size_t> positives = random_permutation(ordered.size() - negatives, rng);
  for (std::size_t i = 0; i < n - drawn; ++i) rows.push_back(negatives + positives[i]);
  std::ranges::sort(rows);
  return rows;
}

void standardise(Points& training, Points& others) {
  const auto n = static_cast<double>(training.size());
  for (int axis = 0; axis < training.dimension; ++axis) {
    // From the first value, so that a constant feature has no spread by rounding.
    const double origin = training[0][axis];
    double mean = 0;
    double spread = 0;
    for (std::size_t i = 0; i < training.size(); ++i) mean += (training[i][axis] - origin) / n;
    for (std::size_t i = 0; i < training.size(); ++i) spread = std::hypot(spread, training[i][axis] - origin - mean);
    const double scale = spread > 0 ? std::sqrt(n) / spread : 0;
    for (Points* points : {&training, &others}) {
      for (std::size_t i = 0; i < points->size(); ++i)
        (*points)[i][axis] = ((*points)[i][axis] - origin - mean) * scale;
    }
  }
}

}  // namespace svmrates
