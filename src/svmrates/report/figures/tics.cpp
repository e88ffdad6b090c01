#include "svmrates/report/figures/tics.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "svmrates/report/figures/text_layout.hpp"

namespace svmrates {
namespace {

constexpr double kLeastTicRise = 22;  // pixels between the tics of a y axis
constexpr double kLeastTicGap = 9;    // and between the labels of an x axis
constexpr double kTicOverhang = 10;   // of a label, past the end of an x axis
constexpr double kMostLinearSteps = 8;

struct Tic {
  std::string label;  // in gnuplot's enhanced text
  double value;
  double share;  // of the way along the axis
};

double half_label_width(const Tic& tic) {
  std::string shown = tic.label;
  std::erase_if(shown, [](char letter) { return letter == '^' || letter == '{' || letter == '}'; });
  return text_width(shown) / 2;
}

bool have_room(const std::vector<Tic>& tics, const AxisRoom& room) {
  const auto crowded = [&](const Tic& first, const Tic& second) {
    const double needed =
        room.axis == 'x' ? half_label_width(first) + half_label_width(second) + kLeastTicGap : kLeastTicRise;
    return (second.share - first.share) * room.pixels < needed;
  };
  return std::ranges::adjacent_find(tics, crowded) == tics.end();
}

std::string tic_list(const std::vector<Tic>& tics, const AxisRoom& room, bool labelled = true) {
  std::vector<std::string> entries;
  for (const Tic& tic : tics) {
    const double to_end = std::min(tic.share, 1 - tic.share) * room.pixels;
    const bool shown = labelled && (room.axis != 'x' || half_label_width(tic) <= to_end + kTicOverhang);
    entries.push_back(fmt::format("\"{}\" {:.10g}", shown ? tic.label : "", tic.value));
  }
  return fmt::format("({})", fmt::join(entries, ", "));
}

Tic linear_tic(double value, int digits, Extent range) {
  return {fmt::format("{:.{}g}", value + 0.0, digits), value, (value - range.low) / (range.high - range.low)};
}

// Each lead times every step-th power of the base.
std::vector<Tic> powers_in(Extent range, int base, const std::vector<double>& leads, int step) {
  const double low = std::log(range.low) / std::log(base);
  const double high = std::log(range.high) / std::log(base);
  const bool plain = range.low >= 1e-4 && range.high <= 1e5;
  std::vector<Tic> tics;
  for (int power = static_cast<int>(std::floor(low / step)) * step; power <= high; power += step) {
    for (const double lead : leads) {
      const double value = lead * std::pow(base, power);
      if (value < range.low || value > range.high) continue;
      tics.push_back({leads.size() == 1 ? fmt::format("{}^{{{}}}", base, power)
                      : plain           ? fmt::format("{:g}", value)
                                        : fmt::format("{}×10^{{{}}}", lead, power),
                      value, std::log(value / range.low) / std::log(base) / (high - low)});
    }
  }
  return tics;
}

}  // namespace

std::string linear_tics(const AxisRoom& room) {
  const auto [low, high] = room.range;
  const double finest = (high - low) / kMostLinearSteps;
  if (!std::isnormal(finest) || finest < 0) return "autofreq";
  for (int power = static_cast<int>(std::floor(std::log10(finest)));; ++power) {
    for (const double lead : {1, 2, 5}) {
      const double step = lead * std::pow(10, power);
      if (step < finest) continue;
      std::vector<Tic> tics;
      for (int count = 0; count <= kMostLinearSteps; ++count) {
        const double value = (std::ceil(low / step - 1e-9) + count) * step;
        if (value <= high + 1e-9 * step) tics.push_back(linear_tic(value, 10, room.range));
      }
      if (have_room(tics, room)) return tic_list(tics, room);
    }
  }
}

std::string log_tics(const AxisRoom& room, int base, bool labelled) {
  if (base == 10 && room.range.high < 1e3 * room.range.low) {
    for (const std::vector<double>& leads : {std::vector<double>{1, 1.5, 2, 3, 5, 7}, {1, 2, 5}, {1, 3}}) {
      const std::vector<Tic> tics = powers_in(room.range, base, leads, 1);
      if (have_room(tics, room)) return tic_list(tics, room, labelled);
    }
  }
  for (int step = 1;; step = base == 2 ? 2 * step : step + 1) {
    const std::vector<Tic> tics = powers_in(room.range, base, {1}, step);
    if (have_room(tics, room)) return tic_list(tics, room, labelled);
  }
}

std::string tics_at(const AxisRoom& room, const std::vector<double>& values) {
  std::vector<Tic> tics;
  tics.reserve(values.size());
  for (const double value : values) tics.push_back(linear_tic(value, 3, room.range));
  return have_room(tics, room) ? tic_list(tics, room) : linear_tics(room);
}

}  // namespace svmrates
