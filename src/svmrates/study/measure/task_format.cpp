#include <nlohmann/json.hpp>

#include "svmrates/study/measure/task.hpp"

namespace svmrates {

std::string encode_task(const Task& task) {
  return nlohmann::json::array({task.kind, task.cell, task.n, task.replicate, task.at.by_name(), task.level,
                                task.snapshot, task.bytes, task.law, task.early})
      .dump();
}

Task decode_task(std::string_view line) {
  const nlohmann::json fields = nlohmann::json::parse(line);
  Hyperparameters at;
  for (const auto& entry : fields.at(4).items()) at.set(entry.key(), entry.value());
  return {fields.at(0), fields.at(1), fields.at(2), fields.at(3), at,
          fields.at(5), fields.at(6), fields.at(7), fields.at(8), fields.at(9)};
}

}  // namespace svmrates
