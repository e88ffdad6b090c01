#pragma once

#include <span>
#include <vector>

#include "svmrates/svm/dual/gram.hpp"

namespace svmrates {

// The groups with a row whose coefficient would move if its margin changed by less than `band`.
// If there are more than `most`, the nearest to moving.
[[nodiscard]] std::vector<Group> working_set(const DualProblem& problem, const DualPoint& point,
                                             std::span<const Group> groups, double band, std::size_t most);

// Splits the groups that keep the duality gap above `goal`. Returns whether there were any.
bool split_groups(const DualProblem& problem, const DualPoint& point, double goal, std::vector<Group>& groups);

// Appends a group as this many of about equal size.
void append_pieces(Group group, std::size_t pieces, std::vector<Group>& groups);

}  // namespace svmrates
