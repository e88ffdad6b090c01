#pragma once

#include <string>

#include "svmrates/study/results/results.hpp"

// The rate table with its paired differences, notes and extensions.
namespace svmrates {

std::string summary_text(const StudyResult& result);
std::string summary_markdown(const StudyResult& result);
std::string summary_json(const StudyResult& result);

// A JSON list of the programs and machines that ran the study.
std::string provenance_json(const StudyResult& result);

}  // namespace svmrates
