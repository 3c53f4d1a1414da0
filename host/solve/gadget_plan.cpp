// The gadgets method. It takes the heaps off a position, and hands each section that is left to the
// planner. Nimbers add only under no-death rules, so that is the one game that it solves.
#include <deque>
#include <filesystem>
#include <numeric>

#include "base/hash.hpp"
#include "base/message.hpp"
#include "board/identity.hpp"
#include "gadgets/reduction.hpp"
#include "solve/planner.hpp"
#include "solve/runner.hpp"

namespace cycles::detail {
namespace {

Options for_sections(Options options) {
  options.method = Method::automatic;
  options.reductions.gadgets = false;
  options.rules = Rules::no_death;
  options.winner_only = false;
  options.store.clear();
  return options;
}

/// Sections with the same rules are solved once.
struct SectionJob {
  Position position;
  std::unique_ptr<Plan> plan;  ///< It is null for a section too small to be worth a price.
  double runs = 0;             ///< The time that it is likely to take, in runs of that plan.
};

struct SectionUse {
  std::size_t job;
  Section edges;
  Section asked;  ///< The edges whose moves this section answers for.
};

class GadgetPlan final : public Plan {
 public:
  GadgetPlan(const Request& request, const Web& web, const Reduction& reduction)
      : Plan(Method::gadgets, request.question),
        patterns_(request.position->patterns()),
        options_(for_sections(*request.options)),
        heaps_(static_cast<unsigned>(reduction.heaps.size())),
        summands_(reduction.sections.size()) {
    constexpr double kShareWon = 0.5;  // A player who loses has no winning moves to look for.
    std::map<GadgetRules, std::size_t> known;
    const auto use = [&](const Section& edges, const Section& asked, double chance) {
      std::vector<u32> all(edges.size());
      std::iota(all.begin(), all.end(), 0);
      const auto [job, is_new] = known.emplace(SectionView(web, edges).rules_of(all), jobs_.size());
      if (is_new) add_job(web.position_of(edges), chance, request.machine);
      uses_.push_back({job->second, edges, asked});
    };
    for (const Section& section : reduction.sections) use(section, section, 1);
    for (const LooseHeap& heap : reduction.heaps) {
      heap_sum_ ^= heap.size;
      use(heap.neighbourhood, heap.edges, kShareWon);
    }
  }

  [[nodiscard]] Price price(const Machine& machine, Backend backend) const override {
    Price sum{.seconds = kSecondsForASmallSection * static_cast<double>(jobs_.size()),
              .bytes = kBytesForASmallSection};
    for (const SectionJob& job : jobs_) {
      if (!job.plan) continue;
      const Price own = job.plan->price(machine, backend);
      sum = {sum.seconds + job.runs * own.seconds, std::max(sum.bytes, own.bytes),
             std::max(sum.least_bytes, own.least_bytes), std::max(sum.disk_bytes, own.disk_bytes)};
    }
    return sum;
  }

  [[nodiscard]] std::unique_ptr<Run> start(const RunSetting& setting) const override {
    return std::make_unique<GadgetRun>(*this, setting.context);
  }

 private:
  static constexpr double kSecondsForASmallSection = 5e-4;
  static constexpr double kBytesForASmallSection = 1 << 20;

  void add_job(Position position, double chance, const Machine& machine) {
    constexpr std::size_t kSmallEdges = 12;
    constexpr double kRunsWithACap = 3;
    SectionJob& job = jobs_.emplace_back(SectionJob{std::move(position), nullptr});
    cost.core_seconds += kSecondsForASmallSection;
    CompiledRules rules = compile_rules(job.position);
    if (rules.edges() <= kSmallEdges) return;
    job.plan =
        choose_plan({&job.position, std::move(rules), {Rules::no_death, 2}, &options_, machine});
    job.runs = chance * (job.plan->has_cap ? kRunsWithACap : 1);
    const Cost before = cost;
    if (job.plan->cost.bytes > cost.bytes) cost = job.plan->cost;
    cost.core_seconds = before.core_seconds + job.runs * job.plan->cost.core_seconds;
    cost.states = before.states + job.plan->cost.states;
  }

  class GadgetRun final : public Run {
   public:
    GadgetRun(const GadgetPlan& plan, Context& context)
        : plan_(plan), context_(context), known_(plan.jobs_.size()) {}

    Answer finish() override {
      unsigned total = plan_.heap_sum_;
      for (const SectionUse& use : std::span(plan_.uses_).first(plan_.summands_))
        total ^= solved(use.job, 0).root.value;
      Answer found{{total, true}, {}, {}};
      for (const SectionUse& use : plan_.uses_) {
        if (total == 0 && plan_.question.cap == 1) {
          for (const EdgeId edge : use.asked) {
            for (const Dart dart : {2 * edge, 2 * edge + 1})
              found.children.emplace_back(plan_.patterns_.move_of(dart), Bound{1, false});
          }
        } else {
          add_children(use, found);
        }
      }
      report_.heaps = plan_.heaps_;
      found.run = report_;
      return found;
    }

   private:
    void add_children(const SectionUse& use, Answer& found) {
      const unsigned others = found.root.value ^ solved(use.job, 0).root.value;
      // A larger nimber of the section differs from `others` in a bit that is beyond the question.
      const unsigned cap = (others | (std::bit_ceil(plan_.question.cap) - 1)) + 1;
      const Position& section = plan_.jobs_[use.job].position;
      for (const auto& [move, bound] : solved(use.job, cap).children) {
        const Dart dart = section.patterns().dart_of(move);
        const EdgeId edge = use.edges.at(edge_of(dart));
        if (!std::ranges::binary_search(use.asked, edge) || (!bound.exact && bound.value < cap))
          continue;
        found.children.emplace_back(
            plan_.patterns_.move_of(2 * edge + dart % 2),
            bound.exact ? Bound{bound.value ^ others, true} : Bound{plan_.question.cap, false});
      }
    }

    /// The section's own nimber, and those of its children that are below the cap.
    const Answer& solved(std::size_t job, unsigned cap) {
      auto& [answer, known_cap] = known_[job];
      const auto is_known = [&](const auto& child) {
        return child.second.exact || child.second.value >= cap;
      };
      report_.sections += known_cap == 0 ? 1 : 0;
      while (!answer.root.exact ||
             (known_cap < cap && !std::ranges::all_of(answer.children, is_known))) {
        known_cap = std::max({2U, cap, known_cap + std::max(1U, known_cap / 2)});
        answer = run(plan_.jobs_[job], known_cap);
      }
      return answer;
    }

    Answer run(const SectionJob& job, unsigned cap) {
      context_.poll();
      Context own(options_for(job));
      const std::unique_ptr<Runner> runner = make_runner(own);
      runner->open(job.position);
      Answer answer = runner->answer(job.position, {Rules::no_death, cap});
      Reservation(context_.memory).grow_to(own.memory.peak());
      context_.notes.insert(context_.notes.end(), own.notes.begin(), own.notes.end());
      const RunReport& run = answer.run;
      if (run.states > report_.states)
        std::tie(report_.backend, report_.retrograde) = std::tie(run.backend, run.retrograde);
      report_.states += run.states;
      report_.forward_seconds += run.plan_seconds + run.forward_seconds;
      report_.backward_seconds += run.backward_seconds;
      report_.digests.insert(report_.digests.end(), run.digests.begin(), run.digests.end());
      return answer;
    }

    /// Only a long run is worth a workdir of its own, or the other ranks.
    [[nodiscard]] Options options_for(const SectionJob& job) const {
      constexpr double kLongSeconds = 1;
      Options options = for_sections(context_.options);
      if (options.time_limit)
        options.time_limit = std::max(0.0, *options.time_limit - context_.since_start.seconds());
      const bool is_long =
          job.plan && (job.plan->cost.core_seconds > kLongSeconds ||
                       job.plan->cost.bytes > static_cast<double>(options.memory) / 4);
      if (!is_long) {
        options.workdir.clear();
        options.ranks = nullptr;
      } else if (!options.workdir.empty()) {
        const std::string identity = identity_of(job.position);
        options.workdir =
            std::filesystem::path(options.workdir) /
            fmt::format("section-{:016x}", hash_bytes(std::as_bytes(std::span(identity)), 0));
      }
      return options;
    }

    const GadgetPlan& plan_;
    Context& context_;
    std::vector<std::pair<Answer, unsigned>>
        known_;  ///< For each job, with the cap of its last run.
    RunReport report_;
  };

  const BoardPatterns& patterns_;
  Options options_;
  unsigned heaps_;
  unsigned heap_sum_ = 0;
  std::size_t summands_;  ///< The first uses are the sections of the sum, and then come the heaps'.
  std::deque<SectionJob> jobs_;
  std::vector<SectionUse> uses_;
};

/// The search for heaps may take a small share of what a solve without them is likely to.
double work_allowed(const Request& request) {
  constexpr double kWorkInASecond = 1e7;
  constexpr double kMostWork = 3e6;
  constexpr double kWorkForAnEdge = 500;
  const auto edges = static_cast<double>(request.rules.edges());
  const double most = kMostWork + kWorkForAnEdge * edges;
  if (request.options->method == Method::gadgets) return most;
  return std::min({most, std::exp2(edges - 4), kWorkInASecond * request.seconds_to_beat / 10});
}

std::unique_ptr<Plan> offer_gadgets(const Request& request) {
  constexpr double kWorkForOneTest = 3'000;
  const Options& options = *request.options;
  const bool is_named = options.method == Method::gadgets;
  if (is_named && (options.rules == Rules::misere || request.all_values)) {
    throw InputError(message("`method = gadgets` {}; use `method = auto`",
                             request.all_values ? "does not keep the value of every position"
                                                : "adds nimbers, which misère rules do not allow"));
  }
  const bool adds =
      request.position != nullptr && !request.all_values &&
      (request.question.rules == Rules::no_death ||
       (request.question.rules == Rules::standard && request.position->board().cells().empty()));
  if (!adds) return nullptr;
  const double work = work_allowed(request);
  if (!is_named && (!options.reductions.gadgets || tunes_a_method(options) || options.digests ||
                    work < kWorkForOneTest))
    return nullptr;
  const Web web(*request.position, request.rules);
  const Reduction reduction = reduce(web, work);
  if (!is_named && reduction.heaps.empty() && reduction.sections.size() < 2) return nullptr;
  return std::make_unique<GadgetPlan>(request, web, reduction);
}

}  // namespace

MethodEntry gadgets_method() { return {offer_gadgets}; }

}  // namespace cycles::detail
