#pragma once

#include <optional>
#include <vector>

#include "svmrates/report/figures/figure.hpp"
#include "svmrates/study/results/results.hpp"

// Every kind of figure. One that would have nothing to show is absent.
namespace svmrates {

std::optional<Figure> rate_figure(const StudyResult& result, const CellResult& cell);
std::optional<Figure> compensated_figure(const StudyResult& result, const CellResult& cell);
std::optional<Figure> boundary_figure(const StudyResult& result, const CellResult& cell);

std::optional<Figure> overlay_figure(const StudyResult& result);
std::optional<Figure> beta_figure(const StudyResult& result);
// One for each family and dimension.
std::vector<Figure> plane_figures(const StudyResult& result);
// One for each set of cells that differ only in their schedule's two exponents.
std::vector<Figure> sweep_figures(const StudyResult& result);

}  // namespace svmrates
