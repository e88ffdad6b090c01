#pragma once

#include <string>

#include "svmrates/study/results/results.hpp"

// The tables for programs. Numbers keep all their digits, and an absent one is an empty field.
namespace svmrates {

std::string fits_csv(const StudyResult& result);
std::string points_csv(const StudyResult& result);
std::string rates_csv(const StudyResult& result);
std::string pairs_csv(const StudyResult& result);
std::string extensions_csv(const StudyResult& result);

}  // namespace svmrates
