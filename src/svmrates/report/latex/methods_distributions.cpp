// methods.tex: each family in formulas, with the values of its parameters.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "svmrates/core/text.hpp"
#include "svmrates/report/escape.hpp"
#include "svmrates/report/latex/latex.hpp"
#include "svmrates/report/latex/prose.hpp"

namespace svmrates {
namespace {

constexpr std::string_view kNoisePowers = R"(Put $m = \alpha d \kappa / (\kappa + 1)$ and $g = \alpha d / (\kappa + 1)$.
)";
constexpr std::string_view kSignAndDepth =
    R"(Let $S$ be a fair sign, and let $V \in [0, 1]$ be independent of it with $P(V \le v) = v^m$.
)";
constexpr std::string_view kOtherCoordinates = "Any other coordinates are independent and uniform on $[0, 1]$.\n";
constexpr std::string_view kSignedCubes =
    R"(The mass of a cube is uniform on its central half along each axis.
The signs $\sigma_j$ are fair and independent, and were drawn anew for each sample.
$N_0$ is 16, 16, 27 and 39 for $d = 1$, $2$, $3$ and $d \ge 4$.
)";

const std::map<std::string, std::vector<std::string_view>>& family_definitions() {
  static const std::map<std::string, std::vector<std::string_view>> definitions{
      {"flat",
       {kNoisePowers, kSignAndDepth, R"(Then
\[ X_1 = (1 + S V) / 2, \qquad 2 \eta(X) - 1 = A S V^g. \]
)",
        kOtherCoordinates}},
      {"sphere", {kNoisePowers, kSignAndDepth, R"(With $\Theta$ independent and uniform on the unit sphere,
\[ X = (1/2, \dots, 1/2) + (0.3 - 0.2\, S V)\, \Theta, \qquad 2 \eta(X) - 1 = A S V^g. \]
)"}},
      {"separated",
       {R"(Let $S$ be a fair sign, and $V$ independent and uniform on $[0, 1]$. With the gap $w$,
\[ X_1 = \frac{1 + S (w + (1 - w) V)}{2}, \qquad 2 \eta(X) - 1 = A S V^{1 / \kappa}. \]
)",
        kOtherCoordinates}},
      {"plateau",
       {"Put $m = g = \\alpha d / 2$.\n", kSignAndDepth,
        R"(With probability $w$, $X_1$ is uniform on $[(1 - w) / 2, (1 + w) / 2]$, where $\eta = 1/2$. Otherwise
\[ X_1 = \frac{1 + S (w + (1 - w) V)}{2}, \qquad 2 \eta(X) - 1 = A S V^g. \]
)",
        kOtherCoordinates}},
      {"sobolev",
       {R"(Let $g$ be the least odd number with $g \kappa \ge 1$, $m = g \kappa$ and $w = 0$;
at $\kappa = \infty$, let $g = 0$, $m = 1$ and $w = 0.2$.
)",
        kSignAndDepth, R"(Then
\[ X_1 = \frac{1 + S (w + (1 - w) V)}{2}, \qquad
   2 \eta(X) - 1 = A S V^g \Bigl( 0.6 + \frac{0.4\, W(X)}{\sqrt{1 + W(X)^2}} \Bigr). \]
)",
        kOtherCoordinates, R"(The Weierstrass sum $W$ has smoothness $s$:
\[ W(x) = C \sum_{l = 0}^{L - 1} \sum_{k = 0}^{K - 1} 2^{-s (k + l / L)}
   \cos \bigl( 2^k (3 \cdot 2^{l / L} x_{1 + (l \bmod d)} + 2.4\, (l + 1)) \bigr), \]
where $L = 4 \lceil d / 4 \rceil$, $K = \min(\lceil 53 / s \rceil, 22)$ and
$C^{-2} = \frac{1}{2} \sum_{l, k} 2^{-2 s (k + l / L)}$.
)"}},
      {"cusp", {R"($X$ is uniform on $[-1, 1]^d$, and
\[ \eta(x) = 1 - |x_1|^c / 10. \]
)"}},
      {"multiscale", {kNoisePowers, R"(For $i = 0, 1, \dots$ let $u_i = (i + i_0) / i_0$ and $\rho_i = u_i^{-(1 + q)}$.
Row $i$ of $[0, 1]^d$ is the slab $u_{i + 1}^{-q} < x_1 \le u_i^{-q}$, of height $h_i$.
Each further axis of it is cut into $\max(1, \mathrm{round}(1 / h_i))$ equal parts, numbered $j_2, \dots, j_d$ from 0. Then
\[ P(\mbox{row } i) = \rho_i^m - \rho_{i + 1}^m, \qquad 2 \eta - 1 = (-1)^{i + j_2 + \dots + j_d} A \rho_i^g. \]
The boxes of a row share its mass equally, each uniformly on its central half along each axis.
In rows thinner than $2^{-44}$, both signs occur at the same point, equally often.
)"}},
      {"hypercube",
       {kNoisePowers,
        R"(At the scale $\rho \in (0, 1]$, take the first $N = \lfloor N_0 \rho^{-d} \rfloor$ cubes $Q_j$ of a
lattice in $[0, 1/2]^d$ with side $\rho / (2 N_0^{1 / d} + 2)$. Then
\[ P(X \in Q_j) = \frac{\rho^m}{2 N}, \qquad 2 \eta - 1 = \sigma_j A \rho^g \quad \mbox{on the mass of } Q_j. \]
The rest of the mass lies at the point $(1, \dots, 1)$, where $\eta = 1$.
)",
        kSignedCubes}},
      {"holder",
       {R"(At the scale $\rho \in (0, 1]$, take the first $N = \lfloor N_0 \rho^{-d} \rfloor$ cubes $Q_j$ of a
lattice in $[0, 1]^d$ with side $\rho / (N_0^{1 / d} + 1)$. Then
\[ P(X \in Q_j) = \frac{1}{N}, \qquad 2 \eta - 1 = \sigma_j A \rho^s \quad \mbox{on the mass of } Q_j,
   \ j \le \lfloor N_0 \rho^{s \kappa - d} \rfloor, \]
and $\eta = 1/2$ on the other cubes. Off the mass, $2 \eta - 1$ falls smoothly to 0 at the faces of each cube,
so that $\eta$ is $s$-H\"older with a constant that is free of $\rho$.
Here $\kappa$ bounds only $P(0 < |2 \eta(X) - 1| \le u)$.
)",
        kSignedCubes}}};
  return definitions;
}

constexpr std::string_view kEmbedding =
    R"(These points were then mapped isometrically into $D$ dimensions. Their box is centred at 0; each of its first
$\min(d, D - d)$ coordinates $z$, of range $\pi R$, becomes the pair $(R \sin(z / R), R \cos(z / R))$;
and a fixed reflection turns the surface away from the axes.
)";

std::string latex_value(const Value& value) {
  const std::optional<double> number = parse_number(to_string(value));  // "inf" is held as text
  return number && !std::isnan(*number) ? fmt::format("${}$", latex_number(*number)) : short_latex(to_string(value));
}

std::string parameter_symbol(const std::string& key) {
  static const std::map<std::string, std::string> symbols{
      {"alpha", "\\alpha"}, {"kappa", "\\kappa"}, {"dimension", "d"},
      {"i0", "i_0"},        {"amplitude", "A"},   {"gap", "w"},
      {"width", "w"},       {"scale", "\\rho"},   {"ambient_dimension", "D"}};
  if (symbols.contains(key)) return "$" + symbols.at(key) + "$";
  return key.size() == 1 ? "$" + key + "$" : latex_text(key);
}

// Each parameter with the values that it takes in these cells, less those that the definition states.
std::string family_parameters(const MethodCells& cells) {
  std::map<std::string, std::set<Value>> taken;
  for (const CellResult* cell : cells) {
    for (const auto& [key, value] : cell->cell.spec.distribution) taken[key].insert(value);
    for (const auto& [key, values] : cell->cell.spec.worst_over) taken[key].insert(values.begin(), values.end());
  }
  for (const char* key : {"family", "base", "eta", "density", "low", "high"}) taken.erase(key);
  std::vector<std::string> parts;
  for (const auto& [key, values] : taken) {
    std::vector<std::string> shown;
    std::ranges::transform(values, std::back_inserter(shown), latex_value);
    if (key == "scale" && shown == std::vector<std::string>{"worst"}) continue;
    parts.push_back(shown.size() == 1
                        ? parameter_symbol(key) + "~$=$ " + shown.front()
                        : fmt::format(R"({}~$\in$ $\{{${}$\}}$)", parameter_symbol(key), fmt::join(shown, ", ")));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

// The cell's value of a key, or all among which its worst is sought.
std::string stated_values(const Cell& cell, const std::string& key, const Value& fallback, bool is_formula) {
  const auto& spec = cell.spec;
  std::vector<Value> values{spec.distribution.contains(key) ? spec.distribution.at(key) : fallback};
  if (spec.worst_over.contains(key)) values = spec.worst_over.at(key);
  std::vector<std::string> shown;
  shown.reserve(values.size());
  for (const Value& value : values) shown.push_back(is_formula ? latex_code(to_string(value)) : latex_value(value));
  return fmt::format("{}", fmt::join(shown, " or "));
}

std::string formula_definition(const Cell& cell) {
  const std::string density = stated_values(cell, "density", 1.0, true);
  return fmt::format("Each coordinate of $X$ runs from {} to {}. The density is {}, and $\\eta(x)$ is {}.\n",
                     stated_values(cell, "low", 0.0, false), stated_values(cell, "high", 1.0, false),
                     density == latex_code("1") ? "uniform" : "proportional to " + density,
                     stated_values(cell, "eta", 0.5, true));
}

std::string base_family(const Cell& cell) {
  const Values& keys = cell.spec.distribution;
  return keys.contains("base") ? to_string(keys.at("base")) : cell.family();
}

std::string say_definition(const CellResult& outcome) {
  const Cell& cell = outcome.cell;
  const std::string base = base_family(cell);
  const auto found = family_definitions().find(base);
  std::string text = base == "formula"                     ? formula_definition(cell)
                     : found == family_definitions().end() ? ""
                                                           : fmt::format("{}", fmt::join(found->second, ""));
  if (cell.family() == "manifold") text += kEmbedding;
  return text.empty() ? "\n" : text;
}

}  // namespace

std::string distribution_paragraph(const StudyResult& result) {
  std::string text =
      R"(A sample is $n$ independent pairs $(X, Y)$, with $X$ in $d$ dimensions, $Y = \pm 1$ and $\eta(x) = P(Y = 1 \mid X = x)$.
)";
  for (const auto& [definition, cells] : grouped_by(result, say_definition)) {
    const Cell& first = cells.front()->cell;
    const std::string base = base_family(first);
    text +=
        fmt::format("\nSamples were drawn from the \\emph{{{}}} family{} with {}{}.\n{}", latex_text(first.family()),
                    base == first.family() ? "" : fmt::format(", on the base \\emph{{{}}},", latex_text(base)),
                    family_parameters(cells), of_cells(result, cells), definition);
  }
  return text;
}

}  // namespace svmrates
