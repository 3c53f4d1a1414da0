// What the parts method would cost on a board, and with which layout.
#include "board/position_json.hpp"
#include "methods/parts/layout.hpp"
#include "methods/parts/run.hpp"

namespace cycles {
template <>
inline constexpr std::array<std::string_view, 3> kNames<detail::Splitting>{"never", "without-cells",
                                                                           "always"};
}

namespace cycles::detail {
namespace {

constexpr double kPartsCoresInACard = 10;

PartsRules rules_for(const CompiledRules& compiled, Rules rules, const Reductions& reductions) {
  const bool has_cells =
      std::ranges::count(compiled.patterns, PatternKind::cell, &Pattern::kind) > 0;
  Splitting splitting = Splitting::always;
  if (rules == Rules::misere || !reductions.split || !reductions.normal_form) {
    splitting = Splitting::never;
  } else if (rules == Rules::standard && has_cells) {
    splitting = Splitting::without_cells;
  }
  return {rules == Rules::no_death, rules == Rules::misere, reductions.normal_form, splitting};
}

/// Seconds for one part in both passes, on one core of the machine in docs/performance.md.
/// The numbers are nanoseconds for each step of the work, fitted to timings there.
double seconds_per_part(const PartsLayout& layout, unsigned key_bytes) {
  const std::vector<bool> joints = joints_of(layout);
  const auto patterns = static_cast<double>(
      std::ranges::count_if(layout.compiled.patterns,
                            [&](const Pattern& pattern) { return !is_at_joint(pattern, joints); }));
  const auto shuffles =
      static_cast<double>(layout.symmetries.size()) * (layout.only_generators ? 60 : 1);
  double sorting = 0;
  for (const EdgeRange thread : sorted_threads(layout)) {
    sorting += has_table(layout, thread.edges) ? 4 : 20 + 2 * thread.edges;
  }
  const double scalar = key_bytes == 8 ? 1 : key_bytes / 2;
  return 1e-9 * (15 + scalar * (5 + 0.6 * patterns + 0.5 * shuffles) + 0.6 * shuffles * sorting);
}

Cost cost_of(const PartsLayout& layout, const PartsEstimate& estimate, const Options& options) {
  const unsigned key_bytes = with_key(std::max(2 * layout.edges(), options.key_bits),
                                      [](auto key) -> unsigned { return sizeof(key); });
  constexpr double kMovesPerOpenEdge = 1.7;  // Of its two darts, on average.
  const double parts = estimate.states * kMovesPerOpenEdge * estimate.open_edges * estimate.parts;
  // Fitted to measured peaks: the frontier and the threads' scratch, each of which grows with the
  // parts made until it levels off.
  const double buffers = std::min(std::max(14e6, 6e5 * key_bytes), 0.12 * parts * key_bytes) +
                         std::min(7e5, 0.5 * parts * key_bytes) + 5e4;
  const double in_table =
      key_bytes > 16 ? 2.3 : 1.55;                   // For a key's byte; see cpu/value_table.hpp.
  const double on_disk = 1 + layout.edges() / 12.0;  // Keys pack to a third, and a value is a byte.
  constexpr double kPerLevel = 50e-6;
  constexpr double kKeyCrossings = 4;  // A key is copied to or from a device twice in each pass.
  return {.states = estimate.states,
          .core_seconds = parts * seconds_per_part(layout, key_bytes) + kPerLevel * layout.edges(),
          .bytes = estimate.states * (in_table * key_bytes + 2) + buffers,
          .thread_bytes = buffers / 3,
          .device_bytes = 1.5 * estimate.states * (key_bytes + 1),
          .bus_bytes = kKeyCrossings * key_bytes * estimate.states,
          .disk_bytes = 2 * estimate.states * on_disk,
          .store_bytes = 2 * estimate.states * on_disk,
          .cores_in_a_card = kPartsCoresInACard};
}

class PartsPlan final : public Plan {
 public:
  PartsPlan(Question asked, PartsLayout layout)
      : Plan(Method::parts, asked), layout_(std::move(layout)) {
    uses_storage = true;
    cost.cores_in_a_card = kPartsCoresInACard;
    darts = layout_.compiled.moves;
    symmetries = static_cast<unsigned>(layout_.symmetries.size());
  }

  void sample(unsigned parts, const Options& options) {
    samples_ = parts;
    cost = cost_of(layout_, estimate_parts(layout_, parts), options);
  }

  /// Takes more samples, while they take little time beside the run.
  void settle(const Request& request) override {
    constexpr double kSecondsASample = 0.5e-6;
    while (samples_ < 10'000 && 4 * samples_ * kSecondsASample < cost.core_seconds / 30)
      sample(4 * samples_, *request.options);
    if (!request.machine.has_workdir && request.machine.ranks == 1) return;
    // Pieces are small beside the memory, and yet not so many that the catalog is large.
    constexpr double kPieces = 1024;
    retention.piece_states = std::bit_floor(
        static_cast<u64>(std::clamp<double>(cost.states / kPieces, 1 << 10, 1 << 18)));
  }

  void refine(const Request& request) override { sample(40'000, *request.options); }

  [[nodiscard]] Price price(const Machine& machine, Backend backend) const override {
    constexpr double kWithFetched = 1.5;  // A rank also holds the children that it fetches.
    constexpr double kSlowerOnRanks = 2;
    Price price = price_in_memory(cost, machine, backend);
    if (machine.ranks > 1) {
      // Ranks keep the levels in memory, even with a workdir.
      price.seconds *= kSlowerOnRanks / machine.ranks;
      price.least_bytes = price.bytes = kWithFetched * cost.bytes / machine.ranks +
                                        cost.thread_bytes * machine.threads + kBytesForMessages;
    } else if (machine.has_workdir) {
      price.seconds *= cost.bytes > machine.memory ? kSlowerThroughDisk : 1;
      price.least_bytes = 0;
    }
    price.disk_bytes = machine.has_workdir ? cost.disk_bytes : 0;
    return price;
  }

  [[nodiscard]] std::unique_ptr<Run> start(const RunSetting& setting) const override {
    return with_key(std::max(2 * layout_.edges(), setting.context.options.key_bits),
                    [&]<class Key>(Key) -> std::unique_ptr<Run> {
                      return std::make_unique<PartsRun<Key>>(*this, layout_, setting);
                    });
  }

  void write(Json& record, const Board& board) const override {
    record["layout"].update({{"normal_form", layout_.rules.normal_form},
                             {"splitting", layout_.rules.splitting},
                             {"sort_gaps", layout_.sort_gaps},
                             {"threads", layout_.thread_edges},
                             {"only_generators", layout_.only_generators},
                             {"symmetries", layout_.symmetries}});
    record["layout"].update(compiled_rules_json(layout_.compiled, board));
  }

 private:
  PartsLayout layout_;
  unsigned samples_ = 0;
};

std::unique_ptr<Plan> offer_parts(const Request& request) {
  constexpr double kSecondsToPlan = 0.01;
  const CompiledRules& rules = request.rules;
  if (rules.edges() > kMaxPartsEdges) {
    throw LimitError(fmt::format("the parts method holds at most {} markable edges, not {}",
                                 kMaxPartsEdges, rules.edges()));
  }
  if (request.seconds_to_beat < kSecondsToPlan) return nullptr;
  const Reductions& on = request.options->reductions;
  auto plan = std::make_unique<PartsPlan>(
      request.question,
      lay_out_parts(rules, rules_for(rules, request.question.rules, on), on.symmetry, on.gaps));
  plan->sample(8 * std::max(1U, static_cast<unsigned>(rules.edges())), *request.options);
  // A few samples can miss every large part, as where most marks would be death moves. A guess
  // that is low enough to keep other methods from offering is therefore checked with more.
  constexpr double kMostToCheck = 4000;
  const double samples = std::min(kMostToCheck, std::exp2(static_cast<double>(rules.edges()) - 7));
  if (plan->cost.core_seconds < 3 * kSecondsToPlan &&
      samples > 32.0 * static_cast<double>(rules.edges() + 1))
    plan->sample(static_cast<unsigned>(samples), *request.options);
  return plan;
}

std::unique_ptr<Plan> restore_parts(const Json& record, Question question, const Board& board) {
  const Json& json = record.at("layout");
  return std::make_unique<PartsPlan>(
      question,
      PartsLayout{.compiled = compiled_rules_from(json, board),
                  .rules = {question.rules == Rules::no_death, question.rules == Rules::misere,
                            json.at("normal_form"), json.at("splitting")},
                  .thread_edges = json.at("threads"),
                  .sort_gaps = json.at("sort_gaps"),
                  .symmetries = json.at("symmetries"),
                  .only_generators = json.at("only_generators")});
}

}  // namespace

MethodEntry parts_method() { return {offer_parts, restore_parts}; }

}  // namespace cycles::detail
