#include "svmrates/core/random.hpp"

#include <fmt/format.h>

#include <boost/random/uniform_int_distribution.hpp>
#include <numeric>

#include "svmrates/core/digest.hpp"

namespace svmrates {

Rng make_stream(const StreamKey& key) {
  const std::string hash =
      digest(fmt::format("{}|{}|{}|{}|{}", key.seed, key.n, key.replicate, key.purpose, key.subject));
  return Rng(std::stoull(hash.substr(0, 16), nullptr, 16));
}

std::vector<std::size_t> random_permutation(std::size_t n, Rng& rng) {
  std::vector<std::size_t> order(n);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = 1; i < n; ++i) {
    std::swap(order[i], order[boost::random::uniform_int_distribution<std::size_t>(0, i)(rng)]);
  }
  return order;
}

}  // namespace svmrates
