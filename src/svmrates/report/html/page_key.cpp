#include <fmt/format.h>

#include <algorithm>

#include "svmrates/report/html/html.hpp"
#include "svmrates/report/html/page_parts.hpp"
#include "svmrates/report/phrases.hpp"
#include "svmrates/report/schedules.hpp"

namespace svmrates {

std::string page_key(const StudyResult& result) {
  std::string html;
  const auto explain = [&](const std::string& term, const std::string& meaning, bool is_verdict = false) {
    html += fmt::format("<div>{} {}</div>\n", html_element("dt", term, is_verdict ? "verdict " + term : ""),
                        html_element("dd", meaning));
  };
  explain("beta, β", "the measured exponent in excess risk ∝ n^−β, for samples of size n.");
  explain("theory", "the theorem's β. It bounds the risk from above, so a faster rate agrees with it.");
  explain("tolerance, δ", "is " + tolerances_text(result) + ".");
  explain("tight", "the 95% interval lies within theory ± δ.", true);
  explain("faster", "it lies above theory + δ.", true);
  explain("consistent", "it otherwise lies above theory − δ.", true);
  explain("slower", "it lies below theory − δ.", true);
  explain("inconclusive", "the data cannot tell; a note says why.", true);
  explain("vanishes", "the risk reaches zero, and not by luck.", true);
  explain("n/a", "no theorem bounds this risk here.", true);
  if (result.has_violation())
    explain("violation", "the risk is below what any learner can have: trust none of it.", true);
  explain("cell", "one distribution with one way of learning it.");
  explain("zero-one", "the error rate, less the best possible.");
  if (has_surrogate(result)) explain("surrogate", "the same for the learner's own loss.");
  explain("d, s, η", "the dimension, the smoothness, and P(y = +1 | x).");
  explain("alpha, α; kappa, κ", "the geometric and the Tsybakov noise exponent. Larger is easier.");
  if (std::ranges::count(hyperparameters_in(result), "lambda", &Hyperparameter::name) > 0) {
    explain("lambda, λ; gamma, γ", "the penalty c1 n^−a, and the kernel's c2 n^b.");
  }
  explain("log allowance", "the slope that a theorem's factor (log n)^k can cost here. No verdict uses it.");
  return "<dl class=\"key\">\n" + html + "</dl>\n";
}

}  // namespace svmrates
