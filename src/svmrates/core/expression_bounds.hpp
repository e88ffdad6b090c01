#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "svmrates/core/expression_interval.hpp"

namespace svmrates {

// Bounds on a formula over a box of its variables. Unlike values at points, they cannot miss a narrow feature.
// muParser shows no syntax tree, so the text is read again here. Not to be shared between threads.
class ExpressionBounds {
 public:
  // For a text that muParser accepts. Throws InputError, naming `field`, if it chains comparisons or calls a function
  // that has no bounds, such as rnd().
  ExpressionBounds(const std::string& field, const std::string& text, const std::vector<std::string>& variables);

  // `box` has the bounds of each variable, in order.
  interval::Bounds over(std::span<const interval::Bounds> box);

 private:
  // One step of the formula in postfix order.
  struct Step {
    enum class Kind { number, variable, operation } kind = Kind::number;
    double number = 0;
    std::size_t variable = 0;
    interval::Operation operation = nullptr;
    std::size_t arguments = 0;
  };
  class Reader;

  std::vector<Step> steps_;
  std::vector<interval::Bounds> stack_;
};

}  // namespace svmrates
