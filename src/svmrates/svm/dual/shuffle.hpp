#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace svmrates {

// The order in which coordinate descent visits rows: the same on every platform, and cheap enough for an inner loop.
class Shuffler {
 public:
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      state_ = state_ * 6364136223846793005U + 1442695040888963407U;  // Knuth's MMIX generator
      std::swap(items[left - 1], items[((state_ >> 32U) * left) >> 32U]);
    }
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace svmrates
