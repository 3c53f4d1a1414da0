#include "saving/storage.hpp"

#include <numeric>

#include "runtime/parallel.hpp"
#include "saving/records.hpp"
#include "solve/backends.hpp"

namespace cycles {
namespace detail {
namespace {

Answer take_part(const Plan& plan, RunFolder& folder, Placement placement, Communicator& ranks,
                 Context& context) {
  FolderStorage storage(folder, &ranks);
  Answer answer = plan.start({placement, context, &storage})->finish();
  const auto sum = [&](u64 own) {
    const std::vector<u64> all = ranks.gather_numbers(own);
    return std::accumulate(all.begin(), all.end(), u64{0});
  };
  RunReport& run = answer.run;
  run.ranks = ranks.size();
  run.bytes_exchanged = sum(ranks.bytes_sent());
  run.bytes_written = sum(folder.packs.bytes_written());
  run.bytes_read = sum(folder.packs.bytes_read());
  context.bytes_copied = sum(context.bytes_copied);
  context.moves = sum(context.moves);
  run.rank_peak_bytes = std::ranges::max(ranks.gather_numbers(context.memory.peak()));
  return answer;
}

void obey(const std::string& text, Communicator& ranks, const Options& options) {
  const Json order = Json::parse(text);
  if (order.at("version") != version())
    throw InputError("this is another version of cycles than rank 0's");
  const auto& bytes = order.at("folder").get<std::vector<char>>();
  const fs::path path(bytes.begin(), bytes.end());
  if (!path.empty() && !fs::exists(path / "plan"))
    throw InputError(printable(path.string()) +
                     " is not there; all ranks must share the workdir's file system");
  const std::unique_ptr<Plan> plan = plan_from_json(order.at("plan"), path).plan;
  RunFolder folder(path, catalog_from(order.at("catalog")));
  Context context(options);
  require_backend(options.backend);
  with_threads(context.options.threads, [&] {
    const Placement placement =
        order.at("on_cpu") ? Placement{} : place_run(plan->cost, plan->method, context);
    for (const std::string& note : context.notes)
      context.note(fmt::format("on rank {}: {}", ranks.rank(), note));
    take_part(*plan, folder, placement, ranks, context);
  });
}

}  // namespace

Answer lead_run(const Plan& plan, RunFolder& folder, Placement placement, Context& context) {
  Communicator ranks(*context.options.ranks);
  // A path is bytes, and a JSON string is not.
  const std::string path = folder.path().empty() ? "" : fs::absolute(folder.path()).string();
  ranks.broadcast(one_line({{"folder", std::vector<char>(path.begin(), path.end())},
                            {"on_cpu", placement.is_second_try},
                            {"plan", folder.plan},
                            {"catalog", catalog_json(folder.catalog)}}));
  Answer answer;
  ranks.together([&] { answer = take_part(plan, folder, placement, ranks, context); });
  return answer;
}

}  // namespace detail

void serve(const Options& options) {
  for (;;) {
    detail::Communicator ranks(*options.ranks);
    const std::string order = ranks.broadcast({});
    if (order.empty()) return;
    try {
      ranks.together([&] { detail::obey(order, ranks, options); });
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): rank 0 has it too.
    }
  }
}

void dismiss(Ranks& ranks) { detail::Communicator(ranks).broadcast({}); }

}  // namespace cycles
