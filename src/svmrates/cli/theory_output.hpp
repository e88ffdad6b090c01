#pragma once

#include <string>
#include <vector>

#include "svmrates/theory/theorem.hpp"

namespace svmrates::cli {

// One theorem at every point asked for.
struct TheoremClaims {
  std::shared_ptr<const Theorem> theorem;
  std::vector<Claim> claims = {};
};

struct TheoryAnswer {
  std::vector<TheoryPoint> points = {};  // by alpha, then by kappa
  std::size_t kappas = 1;
  std::vector<TheoremClaims> theorems = {};
};

void print_theory_text(const TheoryAnswer& answer);
void print_theory_latex(const TheoryAnswer& answer);
void print_theory_json(const TheoryAnswer& answer);
void print_theory_csv(const TheoryAnswer& answer);

}  // namespace svmrates::cli
