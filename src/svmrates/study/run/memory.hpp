#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace svmrates {

// The bytes that this process can still get: the least that the machine, its control groups and its limits allow.
std::size_t available_memory();

// Admits tasks while their memory fits in a budget. One that is over the budget by itself runs alone.
class MemoryGate {
 public:
  explicit MemoryGate(std::size_t budget) : budget_(budget) {}

  // Holds the bytes for its lifetime; the constructor waits until they are free.
  class Ticket {
   public:
    Ticket(MemoryGate& gate, std::size_t bytes);
    ~Ticket();
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;

   private:
    MemoryGate& gate_;
    std::size_t bytes_;
  };

 private:
  std::size_t budget_;
  std::size_t used_ = 0;
  std::mutex mutex_;
  std::condition_variable released_;
};

}  // namespace svmrates
