#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace svmrates {

using Rng = boost::random::mt19937_64;

// What a stream is for. Never a thread, a position in a list or a learner, so that none of them can move a number.
struct StreamKey {
  std::uint64_t seed = 0;
  std::string_view purpose = "training";
  std::string_view subject = {};  // a distribution's identity
  std::size_t n = 0;
  std::size_t replicate = 0;
};

Rng make_stream(const StreamKey& key);

// Uniform on the open interval (0, 1), so that its logarithm and negative powers are finite.
inline double uniform(Rng& rng) { return (static_cast<double>(rng() >> 12U) + 0.5) * 0x1p-52; }

// 0, ..., n - 1 in random order; std::shuffle would differ between standard libraries.
std::vector<std::size_t> random_permutation(std::size_t n, Rng& rng);

}  // namespace svmrates
