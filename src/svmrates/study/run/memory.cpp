#include "svmrates/study/run/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

namespace svmrates {
namespace {

// Linux counts the page cache that it could give up; elsewhere only the total is known.
std::size_t machine_memory() {
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word;) {
    if (std::size_t kibibytes = 0; word == "MemAvailable:" && info >> kibibytes) return kibibytes * 1024;
  }
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

// Slurm and containers set their limits on a control group above the process's own, in version 1 or 2.
std::size_t control_group_memory() {
  std::size_t least = SIZE_MAX;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (std::filesystem::path group = line.substr(line.find('/') + 1);; group = group.parent_path()) {
      std::ifstream file(root / group / (unified ? "memory.max" : "memory.limit_in_bytes"));
      if (std::size_t limit = 0; file >> limit) least = std::min(least, limit);
      if (!group.has_relative_path()) break;
    }
  }
  return least;
}

}  // namespace

std::size_t available_memory() {
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min({machine_memory(), control_group_memory(), static_cast<std::size_t>(address_space.rlim_cur)});
}

MemoryGate::Ticket::Ticket(MemoryGate& gate, std::size_t bytes) : gate_(gate), bytes_(bytes) {
  std::unique_lock lock(gate.mutex_);
  gate.released_.wait(lock, [&] { return gate.used_ == 0 || gate.used_ + bytes <= gate.budget_; });
  gate.used_ += bytes;
}

MemoryGate::Ticket::~Ticket() {
  const std::lock_guard lock(gate_.mutex_);
  gate_.used_ -= bytes_;
  gate_.released_.notify_all();
}

}  // namespace svmrates
