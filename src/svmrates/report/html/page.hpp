#pragma once

#include <string>

#include "svmrates/report/figures/gallery.hpp"

namespace svmrates {

// report.html: one file, with no link to anything outside it.
std::string report_page(const StudyResult& result, const Gallery& gallery);

}  // namespace svmrates
