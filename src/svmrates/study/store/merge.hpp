#pragma once

#include <filesystem>
#include <span>

#include "svmrates/study/results/results.hpp"
#include "svmrates/study/store/store.hpp"

namespace svmrates {

// The latest plan among the records, with all its stored fits. Throws InputError, naming `folder`, if there is none.
StudyResult analyse_latest(std::shared_ptr<const Records> records, const std::filesystem::path& folder);

// The study in a folder, even one that is still running. Writes nothing.
StudyResult load_study(const std::filesystem::path& folder);

// Appends to `target` the records of the folders that it lacks. Throws InputError, before anything is appended,
// if the folders hold different studies or disagree on a calibration.
void merge_stores(std::span<const std::filesystem::path> folders, Store& target);

}  // namespace svmrates
