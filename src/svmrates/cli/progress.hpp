#pragma once

#include <chrono>
#include <string>

#include "svmrates/study/run/coordinator.hpp"

namespace svmrates::cli {

// "45 s", "12 min", "3.5 h".
std::string duration_text(double seconds);

// Progress on stderr: a bar with the time left on a terminal, and now and then a plain line in a log.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ~ProgressDisplay() { clear(); }
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  void show(const Progress& progress);
  // Takes the bar off the screen.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool terminal_;
  bool bar_showing_ = false;
  Clock::time_point last_shown_ = Clock::now();
};

}  // namespace svmrates::cli
