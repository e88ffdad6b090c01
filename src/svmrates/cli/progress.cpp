#include "svmrates/cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "svmrates/cli/streams.hpp"

namespace svmrates::cli {

std::string duration_text(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

ProgressDisplay::ProgressDisplay() : terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressDisplay::show(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (now - last_shown_ < std::chrono::milliseconds(terminal_ ? 100 : 5000)) return;
  last_shown_ = now;
  const double share =
      progress.seconds_left ? progress.seconds_spent / (progress.seconds_spent + *progress.seconds_left + 1e-9) : 0;
  const std::string left =
      progress.seconds_left
          ? fmt::format("about {} left{}", duration_text(*progress.seconds_left / std::max(progress.workers, 1)),
                        progress.first_round ? ", and then further rounds" : "")
          : "timing the first tasks";
  const std::string status =
      fmt::format("{:3.0f}%  {}/{} fits, {}", 100 * share, progress.fits_done, progress.fits_total, left);
  constexpr int kBarWidth = 24;
  if (terminal_) {
    tell("\r[{:<{}}] {}\x1b[K", std::string(static_cast<std::size_t>(share * kBarWidth), '#'), kBarWidth, status);
  } else {
    tell("{}\n", status);
  }
  bar_showing_ = terminal_;
}

void ProgressDisplay::clear() {
  if (std::exchange(bar_showing_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace svmrates::cli
