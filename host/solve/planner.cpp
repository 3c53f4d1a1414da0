#include "solve/planner.hpp"

#include <fmt/ranges.h>

#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/units.hpp"
#include "solve/backends.hpp"

namespace cycles::detail {

#define CYCLES_DECLARE(name) MethodEntry name##_method();
CYCLES_FOR_EACH_METHOD(CYCLES_DECLARE)
#undef CYCLES_DECLARE

namespace {

#define CYCLES_ENTRY(name) std::pair(Method::name, &name##_method),
constexpr std::array kMethods{CYCLES_FOR_EACH_METHOD(CYCLES_ENTRY)};
#undef CYCLES_ENTRY

/// The price on the back end that the run is likely to get.
Price likely_price(const Plan& plan, const Machine& machine, const Options& options) {
  // Runs that are compared by their digests must have one plan on every back end.
  const bool on_gpu = !options.digests && (options.backend == Backend::cuda ||
                                           (options.backend == Backend::automatic &&
                                            gpu_would_pay(plan.cost, machine) && may_have_gpu()));
  return plan.price(machine, on_gpu ? Backend::cuda : Backend::cpu);
}

struct Offer {
  std::unique_ptr<Plan> plan;
  bool is_settled = false;

  /// Sort key for offers. A first guess gets the benefit of the doubt, so that it is settled if it
  /// could be the best.
  [[nodiscard]] std::tuple<bool, bool, double> order(const Request& request) const {
    constexpr double kRoughness = 3;
    constexpr double kQuickerToRiskIt = 20;  // For a plan that is predicted just over the budget.
    constexpr double kDay = 86'400;
    const Machine& machine = request.machine;
    Price price = likely_price(*plan, machine, *request.options);
    for (double* figure : {&price.seconds, &price.bytes, &price.least_bytes, &price.disk_bytes})
      *figure /= is_settled ? 1 : kRoughness;
    if (plan->has_cap) price.seconds *= request.runs_with_a_cap();
    // A refusal that asks for more memory serves the user better than a run of weeks.
    if (!price.fits(machine, kDoubt) || price.seconds > kDay) return {true, false, price.bytes};
    if (!price.fits(machine)) price.seconds *= kQuickerToRiskIt;
    return {false, !plan->uses_storage && price.seconds > machine.seconds_to_a_stop, price.seconds};
  }
};

/// The price on this machine. If the host is too small, that depends on what a card can hold.
Price price_here(const Plan& plan, Machine& machine, Context& context) {
  const Price on_host = plan.price(machine, Backend::cpu);
  if (on_host.fits(machine)) return on_host;
  machine.gpu_memory = gpu_memory_for(plan.cost, plan.method, context);
  return machine.gpu_memory > 0 ? plan.price(machine, Backend::cuda) : on_host;
}

/// Whether the plan would fit after a change to the request or its options.
bool would_fit(Request request, const std::function<void(Request&, Options&)>& change) {
  Options options = *request.options;
  request.options = &options;
  change(request, options);
  try {
    return choose_plan(request)->price(request.machine, Backend::cpu).fits(request.machine);
  } catch (const LimitError&) {
    return false;
  }
}

/// A budget that the run will not outgrow. With more memory the planner may choose a larger and
/// quicker plan, so this prices the plan that it likes best.
std::string ample_memory(Request request) {
  constexpr double kMargin = 2;  // The prediction may be out by this much.
  constexpr double kBuffers = 4 << 20;
  const double given = std::exchange(request.machine.memory, HUGE_VAL);
  const std::unique_ptr<Plan> plan = choose_plan(request);
  plan->refine(request);
  const Price price = plan->price(request.machine, Backend::cpu);
  const bool spills = request.machine.has_workdir && plan->uses_storage;
  const double bytes =
      kMargin * std::max(given, spills ? price.least_bytes + kBuffers : price.bytes);
  const double unit = bytes < 0x1p32 ? 0x1p20 : 0x1p30;
  return message("`memory = {}{}`", std::ceil(bytes / unit), unit == 0x1p20 ? 'M' : 'G');
}

/// The changes that would make a run fit, the cheapest first.
std::vector<std::string> remedies(const Plan& plan, const Price& price, const Request& request) {
  constexpr double kLargestServer = 0x1p45;
  std::vector<std::string> found;
  if (request.options->method != Method::automatic &&
      would_fit(request, [](Request&, Options& options) { options.method = Method::automatic; }))
    found.push_back(message("`method = auto`"));
  Request saving = request;
  saving.machine.has_workdir = true;
  saving.machine.free_disk = kLargestServer;
  saving.machine.seconds_to_a_save = 0;
  if (const Price spilt = plan.price(saving.machine, Backend::cpu);
      !request.machine.has_workdir && spilt.least_bytes < price.bytes / kDoubt &&
      spilt.disk_bytes < kLargestServer) {
    found.push_back(message("`workdir` with {} of disk", format_bytes(spilt.disk_bytes)));
    if (!spilt.fits(saving.machine)) found.back() += " and " + ample_memory(saving);
  }
  if (price.bytes < kLargestServer) found.push_back(ample_memory(request));
  if (request.machine.ranks > 1 && plan.uses_storage)
    found.push_back(message("more ranks (a prediction takes `ranks`)"));
  if (request.question.rules != Rules::no_death &&
      would_fit(request, [](Request& other, Options&) { other.question.rules = Rules::no_death; }))
    found.push_back(message("`rules = no-death`"));
  if (found.empty()) found.emplace_back("a smaller board, or a position later in play");
  return found;
}

[[noreturn]] void refuse(double bytes, std::string_view shortage, std::string_view advice) {
  throw LimitError(message("this needs about {} of {}; {}; `force` tries anyway",
                           format_bytes(bytes), shortage, advice));
}

}  // namespace

Request request_for(const Position& position, Question question, const Options& options) {
  return {&position, compile_rules(position), question, &options, machine_of(options)};
}

std::unique_ptr<Plan> choose_plan(Request request, Method barred,
                                  const std::function<void(const Plan&)>& foresee) {
  Method asked = request.options->method;
  const auto order = [&](const Offer& offer) { return offer.order(request); };
  std::vector<Offer> offers;
  std::string obstacle;
  for (const auto& [method, entry] : kMethods) {
    if (method == barred || (asked != Method::automatic && asked != method)) continue;
    try {
      Offer offer{entry().offer(request), true};
      // Where nimbers do not add, the gadgets method leaves the question to the others.
      if (!offer.plan && asked == Method::gadgets) asked = Method::automatic;
      if (!offer.plan) continue;
      offer.plan->retention.all_values = request.all_values;
      offer.plan->retention.digests = request.options->digests;
      if (const auto [is_over, is_late, seconds] = order(offer); !is_over && !is_late)
        request.seconds_to_beat = std::min(request.seconds_to_beat, offer.plan->cost.core_seconds);
      offers.push_back({std::move(offer.plan)});
    } catch (const LimitError& error) {
      if (obstacle.empty()) obstacle = error.what();
    }
  }
  if (offers.empty()) throw LimitError(obstacle.empty() ? "no method suits this board" : obstacle);
  for (;;) {
    auto best = std::ranges::min_element(offers, {}, order);
    if (best->is_settled) {
      // No refusal rests on a first guess that may be far too high.
      const auto guess = std::ranges::find_if(offers, [](const Offer& offer) {
        return !offer.is_settled && offer.plan->may_settle_far_lower;
      });
      if (guess == offers.end() || !std::get<0>(order(*best))) return std::move(best->plan);
      best = guess;
    } else if (foresee) {
      foresee(*best->plan);
    }
    best->is_settled = true;
    best->plan->settle(request);
  }
}

std::unique_ptr<Plan> plan_to_run(Request request, Context& context) {
  const Options& options = context.options;
  Machine& machine = request.machine;
  std::unique_ptr<Plan> plan = choose_plan(request, Method::automatic, [&](const Plan& likely) {
    if (options.backend == Backend::automatic && gpu_would_pay(likely.cost, machine))
      start_gpu(likely.method, context);
  });
  u64& piece_states = plan->retention.piece_states;
  if (piece_states != Retention::kWholeLevel) piece_states = context.batch(piece_states);
  if (options.force || plan->price(machine, Backend::cpu).fits(machine)) return plan;
  // A refusal should rest on the count that `info` shows, unless no count could change it.
  constexpr double kHopeless = 0x1p46;
  if (plan->cost.bytes < kHopeless) plan->refine(request);
  if (const Price price = price_here(*plan, machine, context);
      price.least_bytes > kDoubt * machine.memory) {
    refuse(price.least_bytes,
           fmt::format("memory{}, and the budget is {}",
                       machine.ranks > 1 ? fmt::format(" on each of {} ranks", machine.ranks) : "",
                       format_bytes(machine.memory)),
           fmt::format("what would fit: {}", fmt::join(remedies(*plan, price, request), ", or ")));
  }
  require_disk(*plan, machine, context);
  return plan;
}

void require_disk(const Plan& plan, Machine machine, Context& context) {
  const Options& options = context.options;
  const double bytes = price_here(plan, machine, context).disk_bytes;
  if (options.force || bytes <= machine.free_disk) return;
  refuse(bytes,
         fmt::format("disk, and {} has {} free", printable(options.workdir),
                     format_bytes(machine.free_disk)),
         message("give a `workdir` on a larger disk{}",
                 options.keep ? message(", or leave out `keep`") : ""));
}

std::unique_ptr<Plan> restore_plan(Method method, const nlohmann::ordered_json& record,
                                   Question question, const Board& board) {
  for (const auto& [name, entry] : kMethods) {
    if (name == method && entry().restore != nullptr)
      return entry().restore(record, question, board);
  }
  return nullptr;
}

Question winner_question(const Options& options) {
  const bool skip_deaths = options.rules == Rules::standard && options.reductions.death_moves;
  return {skip_deaths ? Rules::no_death : options.rules, 1};
}

Question store_question(const Position& position, const Options& options) {
  // Play without death moves never starts from a cell that can be completed.
  const bool threat = position.can_complete_cell() && options.rules != Rules::misere;
  if (threat && (options.winner_only || options.rules == Rules::no_death))
    return {Rules::standard, 1};
  return options.winner_only ? winner_question(options) : Question{options.rules, kStoredCap};
}

}  // namespace cycles::detail
