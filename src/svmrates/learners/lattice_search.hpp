#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace svmrates {

struct Hyperparameters {
  double lambda = 0;
  double gamma = 0;
};

// Where to look for the best lambda and gamma.
struct SearchSpace {
  std::size_t n = 1;  // lambda moves with C = 1/(2 n lambda) on the powers of 2
  int dimension = 1;
  double gamma_from = 1;  // the first scan covers these; the search may leave them later
  double gamma_to = 1;
  std::optional<double> fixed_lambda = {};
  std::optional<double> fixed_gamma = {};
};

// Minimises a score over a lattice in (log C, log gamma): a coarse scan, then a pattern search from its best node
// that moves outward until every neighbour is worse. The caller computes the scores, so it can do so in parallel.
class LatticeSearch {
 public:
  // A relative gain below `least_gain` is a plateau, along which the search would drift to the edge.
  LatticeSearch(const SearchSpace& space, double least_gain);

  // The candidates to score next, by gamma and then by falling lambda. Empty once the search is over.
  [[nodiscard]] std::vector<Hyperparameters> wanted() const;
  // Scores of the scan only choose where the pattern search starts, so they may be rougher.
  [[nodiscard]] bool scanning() const { return scanning_; }
  // One score for each of wanted(). NaN counts as the worst.
  void tell(std::span<const double> scores);

  [[nodiscard]] Hyperparameters best() const { return at(best_); }
  [[nodiscard]] double best_score() const { return scores_.at(best_); }
  // False if the search ended against the edge of the lattice.
  [[nodiscard]] bool interior() const;

 private:
  struct Node {
    int width = 0;  // gamma = gamma_from * step^width
    int cost = 0;   // C = 2^cost
    bool operator<(const Node& other) const { return std::pair(width, cost) < std::pair(other.width, other.cost); }
  };

  [[nodiscard]] Hyperparameters at(Node node) const;
  [[nodiscard]] bool inside(Node node) const;
  [[nodiscard]] std::vector<Node> neighbourhood() const;
  void advance();

  SearchSpace space_;
  double least_gain_;
  double gamma_step_;
  int scan_width_ = 0;
  int stride_ = 2;
  bool scanning_ = true;
  Node best_;
  std::vector<Node> wanted_;
  std::map<Node, double> scores_;
};

}  // namespace svmrates
