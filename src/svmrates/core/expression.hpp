#pragma once

#include <span>
#include <string>
#include <vector>

namespace svmrates {

// A user's formula in named variables, in muParser's syntax, with `pi` and `floor`. Safe to share between threads.
class Expression {
 public:
  // Throws InputError, naming `field`, unless the text is one formula in these variables, with no
  // assignment, chained comparison or random number.
  Expression(std::string field, std::string text, std::vector<std::string> variables);

  // One value for each row of `rows`, which holds the variables in order, row after row. The formula is parsed
  // anew on each call, so send batches.
  [[nodiscard]] std::vector<double> evaluate(std::span<const double> rows) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool uses(const std::string& variable) const;

 private:
  std::string field_;
  std::string text_;
  std::vector<std::string> variables_;
  std::vector<std::string> used_;
};

}  // namespace svmrates
