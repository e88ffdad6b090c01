#include "svmrates/study/run/run.hpp"

#include <future>

#include "svmrates/study/run/resources.hpp"
#include "svmrates/study/store/provenance.hpp"

namespace svmrates {
namespace {

void compute(Coordinator& coordinator, const Plan& plan, const RunOptions& options) {
  Dispatcher dispatcher(coordinator, options.on_progress);
  std::future<void> serving;
  if (options.cluster != nullptr) {
    serving = std::async(std::launch::async, [&] {
      try {
        options.cluster->serve(dispatcher);
      } catch (...) {
        dispatcher.abandon();
        throw;
      }
    });
  }
  work_through(dispatcher, plan, threads_for(options), memory_budget_for(options));
  if (serving.valid()) serving.get();
}

}  // namespace

StudyResult run_study(Plan plan, const std::filesystem::path& folder, const RunOptions& options) {
  require_runnable(plan, options);
  Store store(folder);
  const std::shared_ptr<const Records> records = store.records();
  keep_pilot_sizes(plan, *records);
  const PlanRecord asked = to_record(plan, current_provenance(options.command));
  Coordinator coordinator(plan, store, options.shard);
  // A plan is stored when it is new, and again when another program or machine adds fits under it.
  const PlanRecord* last = records->plans().empty() ? nullptr : &records->plans().back();
  if (last == nullptr || !same_study(asked, *last) ||
      (!coordinator.done() && program_of(asked.provenance) != program_of(last->provenance))) {
    store.append(asked);
  }
  if (options.on_start && !coordinator.done()) options.on_start(analyse(records->plans().back(), records));
  compute(coordinator, plan, options);
  StudyResult result = analyse(records->plans().back(), records);
  if (options.on_finish) options.on_finish(result);
  return result;
}

void assist_study(const Plan& plan, const RunOptions& options) {
  require_runnable(plan, options);
  options.cluster->assist(plan, threads_for(options), memory_budget_for(options));
}

}  // namespace svmrates
