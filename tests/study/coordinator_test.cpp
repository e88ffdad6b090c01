#include "svmrates/study/run/coordinator.hpp"

#include <gmock/gmock.h>

#include <set>

#include "support/files.hpp"
#include "svmrates/config/config.hpp"

namespace svmrates {
namespace {

using Kind = Task::Kind;

Plan plan_of(const std::string& keys) {
  return make_plan(parse_config(R"({"sizes": [16, 32, 64], "replicates": 3, )" + keys + "}", "study.json"));
}

const std::string kFlat = R"("distribution": {"family": "flat"})";

// Answers each task with a made-up record. A probe's risk is least at lambda = 1/32 and at the gamma nearest 100.
std::vector<Task> drain(Coordinator& coordinator) {
  std::vector<Task> tasks;
  while (const std::optional<Task> task = coordinator.take()) {
    tasks.push_back(*task);
    const double risk = 1 + std::hypot(std::log(32 * task->at.lambda), std::log(task->at.gamma / 100));
    StoredRecord record =
        FitRecord{.n = task->n, .replicate = task->replicate, .status = Status::converged(), .revision = kFitRevision};
    if (task->kind == Kind::probe) record = ProbeRecord{.at = task->at, .replicates = task->replicate, .risk = risk};
    if (task->kind == Kind::audit) record = AuditRecord{.n = task->n, .level = 2};
    if (task->kind == Kind::search) record = ProbeRecord{.worst = {{.law = 1}, {.law = task->n == 16 ? 1U : 2U}}};
    coordinator.finish(*task, record);
  }
  EXPECT_TRUE(coordinator.done());
  return tasks;
}

std::vector<Task> tasks_in(const testing::Scratch& folder, const Plan& plan, Shard shard = {}) {
  Store store(folder.path());
  Coordinator coordinator(plan, store, shard);
  return drain(coordinator);
}

TEST(Coordinator, CalibratesThenTimesTwoSizesThenGoesFromTheLargest) {
  const std::vector<Task> tasks = tasks_in({}, plan_of(kFlat));
  const auto first_other = std::ranges::find_if(tasks, [](const Task& task) { return task.kind != Kind::probe; });
  std::string order;
  for (const Task& task : std::span(first_other, tasks.end())) {
    order += (task.kind == Kind::audit ? "a" : "f") + std::to_string(task.n) + " ";
    if (task.kind != Kind::fit) continue;
    EXPECT_EQ(task.level, 2);
    EXPECT_DOUBLE_EQ(task.at.lambda, std::pow(static_cast<double>(task.n) / 16, -0.8) / 32);  // jankova-9 at (1, 1)
  }
  EXPECT_EQ(order, "a32 f32 a16 f16 a64 f64 f64 f64 f32 f32 f16 f16 ");
}

TEST(Coordinator, AsksOnlyForWhatTheStoreLacks) {
  const testing::Scratch folder;
  tasks_in(folder, plan_of(kFlat));
  EXPECT_TRUE(tasks_in(folder, plan_of(kFlat)).empty());
  const std::vector<Task> more =
      tasks_in(folder, plan_of(kFlat + R"(, "cases": [{"replicates": 4}, {"summary": 0.5}])"));
  ASSERT_EQ(more.size(), 3);
  for (const Task& task : more) EXPECT_EQ(task.replicate, 3);
}

TEST(Coordinator, ShardsShareOutEveryFitOnce) {
  for (const std::string& keys : {kFlat, std::string(R"("distribution": {"family": "hypercube"})")}) {
    const Plan plan = plan_of(keys);
    std::multiset<std::tuple<std::size_t, std::size_t, std::size_t>> whole;
    std::multiset<std::tuple<std::size_t, std::size_t, std::size_t>> shared_out;
    const auto collect = [&](auto& fits, Shard shard) {
      for (const Task& task : tasks_in({}, plan, shard)) {
        if (task.kind == Kind::fit) fits.emplace(task.n, task.law, task.replicate);
      }
    };
    collect(whole, {});
    for (const std::size_t index : {0, 1, 2}) collect(shared_out, {index, 3});
    EXPECT_EQ(shared_out, whole);
    EXPECT_EQ(whole.size(), keys == kFlat ? 9 : 15);  // the two risks' worst laws differ at two sizes
  }
}

TEST(Task, SurvivesItsEncoding) {
  Task task{Kind::search, 3, std::size_t{1} << 50U, 5, {.gamma = 0.1}, 2, true, 7, 11};
  task.at.set("k", 3);
  const Task copy = decode_task(encode_task(task));
  EXPECT_EQ(std::tie(copy.kind, copy.cell, copy.n, copy.replicate, copy.level, copy.snapshot, copy.bytes, copy.law),
            std::tie(task.kind, task.cell, task.n, task.replicate, task.level, task.snapshot, task.bytes, task.law));
  EXPECT_EQ(to_string(copy.at), "gamma = 0.1, k = 3");
}

}  // namespace
}  // namespace svmrates
