#pragma once

#include <memory>

#include "svmrates/core/sample.hpp"

namespace svmrates {

// An unweighted sample, arranged for finding the k nearest rows to a point, for any k from 1 to its size.
class NeighbourVotes {
 public:
  virtual ~NeighbourVotes() = default;

  // The mean label of the k nearest rows to each point. Rows that tie for the last places share them equally.
  [[nodiscard]] virtual std::vector<double> mean_labels(const Points& points, std::size_t k) const = 0;
  // The distance to the k-th nearest row.
  [[nodiscard]] virtual double radius(Point centre, std::size_t k) const = 0;
};

std::shared_ptr<const NeighbourVotes> make_neighbour_votes(const Sample& sample);

}  // namespace svmrates
