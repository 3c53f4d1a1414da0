#include "methods/blocks/run.hpp"

#include <fmt/format.h>

#include <array>

#include "base/parallel.hpp"
#include "base/stopwatch.hpp"
#include "methods/blocks/kernels.hpp"

namespace cycles::detail {
namespace {

std::unique_ptr<Gluer> gluer_on(Backend backend, Context& context) {
  if constexpr (cuda::kBuilt) {
    if (backend == Backend::cuda) return cuda::make_gluer(context);
  }
  if (backend == Backend::thrust_host) return thrust_host::make_gluer(context);
  return cpu::make_gluer(context.memory);
}

TableValues fill_on(Backend backend, const Table& table, Context& context) {
  const bool digests = context.options.digests;
  if constexpr (cuda::kBuilt) {
    if (backend == Backend::cuda) return cuda::fill_table(table, digests, context);
  }
  if (backend == Backend::thrust_host) return thrust_host::fill_table(table, digests, context);
  return cpu::fill_table(table, digests, context);
}

class TableRun {
 public:
  TableRun(const TablePlan& plan, Placement placement, Context& context,
           std::vector<std::string>& notes)
      : plan_(plan), placement_(placement), context_(context), notes_(notes) {}

  Answer run() {
    Answer answer;
    RunReport& run = answer.run;
    Stopwatch watch;
    auto [outer, inner] = glue_halves();
    const Table table = lay_out_table(std::move(outer), std::move(inner), plan_.rules, plan_.group,
                                      plan_.question.rules, plan_.question.cap, context_.memory);
    run.forward_seconds = watch.lap();
    const TableValues values = fill(table);
    run.backward_seconds = watch.lap();

    read_values(table, values, answer);
    run.method = Method::blocks;
    run.backend = used_device_ ? placement_.backend : Backend::cpu;
    run.retrograde = placement_.retrograde;
    run.key_bits = kKeyBits<ClassId>;
    run.symmetries = table.segments;
    run.inner_edges = static_cast<unsigned>(plan_.inner.size());
    run.value_bytes = table.view(OnHost{}).row_words() * sizeof(u64);
    run.states = table.rows.size();
    if (run.retrograde == Retrograde::host) context_.moves += table.rows.options.items.size();
    for (std::size_t level = 0; level < values.digests.size(); ++level) {
      const auto end = table.rows.level_starts.rbegin() + static_cast<std::ptrdiff_t>(level);
      run.digests.push_back({end[0] - end[1], values.digests[level]});
    }
    return answer;
  }

 private:
  std::array<GluedHalf, 2> glue_halves() {
    std::array<GluedHalf, 2> halves;
    const auto edges = static_cast<unsigned>(plan_.rules.edges());
    const auto classes = static_cast<u64>(std::min(plan_.classes, 1e18));
    const auto glue_side = [&](u64 side, Backend backend) {
      halves[side] = glue(side == 0 ? plan_.outer : plan_.inner, backend);
    };
    if (placement_.backend != Backend::cpu) {
      try {
        context_.begin_phase(Phase::forward, edges + 1, classes);
        for (const u64 side : {0U, 1U}) glue_side(side, placement_.backend);
        used_device_ = true;
        return halves;
      } catch (const DeviceFull& error) {
        notes_.push_back(fmt::format("the CPU finds the classes instead: {}", error.what()));
        glued_edges_ = 0;
      }
    }
    context_.begin_phase(Phase::forward, edges + 1, classes);
    // Side by side, since the first steps of one half are too small for more than one thread.
    parallel_tasks(2, [&](u64 side) { glue_side(side, Backend::cpu); });
    return halves;
  }

  GluedHalf glue(const std::vector<EdgeId>& order, Backend backend) {
    const std::unique_ptr<Gluer> gluer = gluer_on(backend, context_);
    Contacts contacts(plan_.rules, plan_.question.rules, context_.memory);
    u32 most_classes = 0;
    for (const EdgeId edge : order) {
      gluer->glue(GlueStep(gluer->outline(), contacts.add_edge(edge)));
      const u32 before =
          std::exchange(most_classes, std::max(most_classes, gluer->outline().size()));
      context_.begin_level(++glued_edges_);
      context_.advance(most_classes - before);
    }
    return {gluer->take(), contacts.as_bits(), contacts.open_patterns()};
  }

  TableValues fill(const Table& table) {
    context_.begin_phase(Phase::backward, table.rows.levels(), table.rows.size());
    if (placement_.retrograde == Retrograde::device) {
      try {
        TableValues values = fill_on(placement_.backend, table, context_);
        used_device_ = true;
        return values;
      } catch (const DeviceFull& error) {
        notes_.push_back(fmt::format("the CPU fills the table instead: {}", error.what()));
        placement_.retrograde = Retrograde::host;
      }
    }
    return fill_on(Backend::cpu, table, context_);
  }

  void read_values(const Table& table, const TableValues& values, Answer& answer) const {
    const auto bound = [&](std::size_t probe) {
      return Bound{values.probed[probe], values.probed[probe] < table.planes};
    };
    answer.root = bound(0);
    std::size_t probe = 1;
    for (const std::vector<EdgeId>* const half : {&plan_.outer, &plan_.inner}) {
      for (const EdgeId edge : *half) {
        for (const Dart dart : {2 * edge, 2 * edge + 1}) {
          if (table.probes[probe])
            answer.children.emplace_back(plan_.rules.moves[dart], bound(probe));
          ++probe;
        }
      }
    }
  }

  const TablePlan& plan_;
  Placement placement_;
  Context& context_;
  std::vector<std::string>& notes_;
  bool used_device_ = false;
  std::atomic<unsigned> glued_edges_ = 0;
};

}  // namespace

Answer run_table(const TablePlan& plan, Placement placement, Context& context,
                 std::vector<std::string>& notes) {
  return TableRun(plan, placement, context, notes).run();
}

}  // namespace cycles::detail
