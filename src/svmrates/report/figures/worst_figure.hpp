#pragma once

#include <optional>

#include "svmrates/report/figures/figure.hpp"
#include "svmrates/study/results/results.hpp"

namespace svmrates {

// The law that the search found worst, against n. Absent if the cell has no search, or none is done.
std::optional<Figure> worst_figure(const StudyResult& result, const CellResult& cell);

}  // namespace svmrates
