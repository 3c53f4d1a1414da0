#include "ranks/orders.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "cycles/units.hpp"
#include "ranks/crew.hpp"
#include "store/format.hpp"
#include "store/passes.hpp"

namespace cycles {
namespace detail {
namespace {

Answer take_part(RunFolder& folder, Placement placement, Communicator& crew, Context& context) {
  struct Leave {
    Context& context;
    ~Leave() { context.crew = nullptr; }
  } const leave{context};
  context.crew = &crew;
  folder.packs.take_turns(crew.rank(), crew.size());
  Answer answer = finish_passes(folder, placement, context);
  const auto sum = [&](u64 own) {
    const std::vector<u64> all = crew.gather_numbers(own);
    return std::accumulate(all.begin(), all.end(), u64{0});
  };
  RunReport& run = answer.run;
  run.ranks = crew.size();
  run.bytes_exchanged = sum(crew.bytes_sent());
  run.bytes_written = sum(run.bytes_written);
  run.bytes_read = sum(run.bytes_read);
  context.moves = sum(context.moves);
  run.rank_peak_bytes = std::ranges::max(crew.gather_numbers(context.memory.peak()));
  return answer;
}

void obey(const std::string& text, Communicator& crew, const Options& options) {
  const Json order = Json::parse(text);
  if (order.at("version") != version())
    throw InputError("this is another version of cycles than rank 0's");
  const auto& bytes = order.at("folder").get<std::vector<char>>();
  const fs::path path(bytes.begin(), bytes.end());
  if (!path.empty() && !fs::exists(path / "plan"))
    throw InputError(printable(path.string()) +
                     " is not there; all ranks must share the workdir's file system");
  SavedPlan plan = plan_from_json(order.at("plan"));
  SavedState state = state_from_json(order.at("state"), plan.root.board());
  RunFolder folder(path, std::move(plan), std::move(state));
  Context context(options);
  require_backend(options.backend);
  with_threads(context.options.threads, [&] {
    std::vector<std::string> notes;
    const Placement placement = place_run(context.options, folder.plan().cost_in_pieces(), notes);
    for (const std::string& note : notes)
      context.note(fmt::format("on rank {}: {}", crew.rank(), note));
    take_part(folder, placement, crew, context);
  });
}

}  // namespace

Options pooled(Options resolved, unsigned ranks) {
  if (ranks == 1) return resolved;
  resolved.memory = std::min(resolved.memory, ~u64{0} / ranks) * ranks;
  resolved.workdir.clear();
  return resolved;
}

void require_fit_on_ranks(const Cost& cost, const Options& resolved) {
  const unsigned ranks = count_ranks(resolved);
  const auto budget = static_cast<double>(resolved.memory);
  const double bytes = cost.bytes_on(resolved.threads, ranks);
  if (ranks == 1 || resolved.force || bytes <= kDoubt * budget) return;
  throw LimitError(
      fmt::format("this needs about {} of memory on each of {} ranks, and the budget is {}; what "
                  "would fit: more "
                  "ranks or more --memory (see info --ranks), or one process with a --workdir; "
                  "--force tries anyway",
                  format_bytes(bytes), ranks, format_bytes(budget)));
}

Answer lead_passes(RunFolder& folder, Placement placement, Context& context) {
  Communicator crew(*context.options.ranks);
  // A path is bytes, and a JSON string is not.
  const std::string path = folder.path().empty() ? "" : fs::absolute(folder.path()).string();
  crew.broadcast(one_line({{"folder", std::vector<char>(path.begin(), path.end())},
                           {"plan", plan_json(folder.plan())},
                           {"state", state_json(folder.state, folder.plan().root.board())}}));
  Answer answer;
  crew.together([&] { answer = take_part(folder, placement, crew, context); });
  return answer;
}

}  // namespace detail

void serve(const Options& options) {
  for (;;) {
    detail::Communicator crew(*options.ranks);
    const std::string order = crew.broadcast({});
    if (order.empty()) return;
    try {
      crew.together([&] { detail::obey(order, crew, options); });
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): rank 0 has it too.
    }
  }
}

void dismiss(Ranks& ranks) { detail::Communicator(ranks).broadcast({}); }

}  // namespace cycles
