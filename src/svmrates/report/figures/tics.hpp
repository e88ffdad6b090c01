#pragma once

#include <string>
#include <vector>

#include "svmrates/report/figures/figure.hpp"

// The tics of an axis, as many as its length has room for. Each function returns gnuplot's list: ("0.5" 0.5, "1" 1).
namespace svmrates {

struct AxisRoom {
  char axis = 'x';
  Extent range = {};
  int pixels = 0;
};

std::string linear_tics(const AxisRoom& room);
std::string log_tics(const AxisRoom& room, int base, bool labelled = true);
// At these values of a linear axis, if all their labels fit. Otherwise linear_tics().
std::string tics_at(const AxisRoom& room, const std::vector<double>& values);

}  // namespace svmrates
