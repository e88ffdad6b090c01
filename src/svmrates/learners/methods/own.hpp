#pragma once

#include "svmrates/core/parameters.hpp"
#include "svmrates/learners/learning_method.hpp"

namespace svmrates {

// A user's learner, as a study sees it. Reads `hyperparameters`, and for each of those NAME_from, NAME_to
// and NAME_whole. With a null learner it can describe stored fits, but make none.
std::shared_ptr<const LearningMethod> make_own_method(Parameters& parameters, std::string name,
                                                      std::shared_ptr<const Learner> learner);

// Those keys, for a learner that declares its hyperparameters in code.
Values hyperparameter_keys(const std::vector<Hyperparameter>& declared);

}  // namespace svmrates
