#include "theorems/run_search.hpp"

#include <bitset>

#include "base/hash.hpp"

namespace cycles::detail::runs {
namespace {

constexpr int kHopeless = 1 << 20;
constexpr u64 kBytesAClaim = 400;  // With its runs, and its share of the certificate and the check.

/// How much of a state is undecided. Simple states have short proofs, so they are tried first.
int weight_of(const State& state) {
  int weight = 1;
  for (const Run& run : state.runs) {
    weight += 4 + run.size.least + (run.kind < Kind::out ? 2 : 0) +
              (run.kind == Kind::whole ? 2 : 0) + (run.size.open && run.label == 0 ? 4 : 0);
  }
  return weight;
}

/// Whether each run at a joint has an equal one with its arrow the other way, as it does while the
/// prover plays mirror-reverse.
bool is_paired(const State& state) {
  u64 balance = 0;
  for (const Run& run : state.runs) {
    if (run.kind == Kind::whole || is_gaps(run.kind)) continue;
    if (run.size.open && run.label == 0) return false;
    const u64 thread = run.kind < Kind::out ? run.index : kMaxThreads;
    const u64 term = mix_bits(run.size.least | u64{run.label} << 8 | thread << 16);
    balance += way_beyond(state, run) == 0 ? term : -term;
  }
  return balance == 0 && std::popcount(state.has_out) == std::popcount(state.has_in);
}

bool has_only_legs(const State& state) {
  return std::ranges::all_of(state.runs, [](const Run& run) { return run.kind >= Kind::out; });
}

}  // namespace

ShortestGames::ShortestGames(const Frame& frame, Context& context)
    : game_(frame, 2 * kMaxFixedLength),
      context_(context),
      is_lost_(context.memory),
      star_nimbers_(context.memory) {}

bool ShortestGames::mover_loses(State state) {
  for (Run& run : state.runs) {
    run.size.open = false;
    run.label = 0;
    if (run.kind == Kind::heap) state.heap ^= std::exchange(run.size.least, 0);
  }
  const auto empty = std::ranges::remove(state.runs, Size{}, &Run::size);
  state.runs.erase(empty.begin(), empty.end());
  return solve(state);
}

/// A joint with nothing but legs is a game apart, and the legs of all joints add up as Nim heaps.
u8 ShortestGames::nimber_of_legs(const State& state) {
  u8 sum = state.heap;
  u32 joints = 0;
  for (const Run& run : state.runs) joints |= 1U << run.index;
  for (; joints != 0; joints &= joints - 1) {
    const int joint = std::countr_zero(joints);
    State star{{state.has_out >> joint & 1, state.has_in >> joint & 1}, {}};
    for (const Run& run : state.runs) {
      if (run.index == joint) star.runs.push_back({run.kind, 0, run.size});
    }
    const u64 hash = hash_of(star);
    std::optional<u32> nimber = star_nimbers_.find(hash);
    if (!nimber) {
      std::bitset<256> options;
      game_.for_each_move(star, false, [&](const State& after, const States&) {
        count_work();
        options.set(nimber_of_legs(after));
        return true;
      });
      for (nimber = 0; options[*nimber];) ++*nimber;
      star_nimbers_.insert(hash, *nimber);
    }
    sum ^= static_cast<u8>(*nimber);
  }
  return sum;
}

void ShortestGames::count_work() {
  if (++work_ > most_work) throw OutOfEffort();
  if (work_ % (1 << 14) == 0) context_.advance(0);
}

bool ShortestGames::solve(const State& state) {
  if (has_only_legs(state)) return nimber_of_legs(state) == 0;
  const u64 hash = hash_of(state);
  if (const std::optional<u32> known = is_lost_.find(hash)) return *known == 1;
  // A move to a state that is known to be lost saves the search of all the others.
  std::vector<State> unknown;
  std::vector<std::pair<int, std::size_t>> order;
  bool is_lost = game_.for_each_move(state, false, [&](const State& after, const States&) {
    count_work();
    if (has_only_legs(after)) return nimber_of_legs(after) != 0;
    const std::optional<u32> known = is_lost_.find(hash_of(after));
    if (!known) {
      order.emplace_back(weight_of(after), unknown.size());
      unknown.push_back(after);
    }
    return known != 1U;
  });
  std::ranges::sort(order);
  is_lost = is_lost &&
            std::ranges::none_of(order, [&](auto next) { return solve(unknown[next.second]); });
  is_lost_.insert(hash, is_lost ? 1 : 0);
  return is_lost;
}

Search::Search(const Frame& frame, Level level, ShortestGames& shortest, Context& context)
    : game_(frame, level.threshold),
      level_(level),
      shortest_(shortest),
      context_(context),
      reserved_(context.memory),
      ids_{StateTable(context.memory), StateTable(context.memory)} {}

Search::NodeId Search::node_of(const State& state, bool mover_wins) {
  if (const std::optional<NodeId> known = find_node(state, mover_wins)) return *known;
  reserved_.grow_to(bytes_ += kBytesAClaim);
  const auto id = static_cast<NodeId>(nodes_.size());
  ids_.at(mover_wins ? 1 : 0).insert(hash_of(state), id);
  nodes_.push_back({KeptState(state), mover_wins});
  return id;
}

std::optional<Search::NodeId> Search::find_node(const State& state, bool mover_wins) const {
  ++work_;
  return ids_.at(mover_wins ? 1 : 0).find(hash_of(state));
}

/// A claim that is in use already costs nothing. A search that copies keeps to paired states as
/// long as it can, since it would otherwise stray into far more.
int Search::cost_of(const State& state, bool mover_wins) const {
  constexpr int kUnpaired = 1000;
  const std::optional<NodeId> id = find_node(state, mover_wins);
  if (id && nodes_[*id].is_refuted) return kHopeless;
  return (id && nodes_[*id].is_backed ? 0 : weight_of(state)) +
         (level_.copying && !mover_wins && !is_paired(state) ? kUnpaired : 0);
}

bool Search::may_hold(const State& state, bool mover_wins) {
  // A paired state with an even number of moves left is nearly always lost, and dear to solve.
  int moves = state.heap;
  for (const Run& run : state.runs) moves += run.size.least;
  if (level_.copying && !mover_wins && moves % 2 == 0 && state.heap < 2 && !has_only_legs(state) &&
      is_paired(state))
    return true;
  return shortest_.mover_loses(state) != mover_wins;
}

bool Search::back_by_a_reply(NodeId id) {
  const State state = nodes_[id].kept.state();
  std::vector<Reply> replies = Game::replies(state, level_.reach);
  for (u8 run = 0; run < static_cast<u8>(state.runs.size()); ++run) {
    const Size size = state.runs[run].size;
    if (size.open && size.least <= level_.most_asked) replies.push_back({Reply::ask, run});
  }
  std::vector<std::pair<int, Reply>> choices;
  for (const Reply reply : replies) {
    const bool asks = reply.verb == Reply::ask;
    const States outcomes = game_.outcomes(state, reply);
    int cost = asks ? kHopeless / 2 : 0;
    for (const State& outcome : outcomes) cost += cost < kHopeless ? cost_of(outcome, asks) : 0;
    if (!outcomes.empty() && cost < kHopeless) choices.emplace_back(cost, reply);
    if (!outcomes.empty() && cost == 0) break;
  }
  std::ranges::stable_sort(choices, {}, &std::pair<int, Reply>::first);
  for (const auto& [cost, reply] : choices) {
    const bool asks = reply.verb == Reply::ask;
    const States outcomes = game_.outcomes(state, reply);
    if (!std::ranges::all_of(outcomes, [&](const State& next) { return may_hold(next, asks); }))
      continue;
    nodes_[id].reply = reply;
    for (const State& outcome : outcomes) nodes_[id].needs.push_back(node_of(outcome, asks));
    return true;
  }
  return false;
}

bool Search::back_against_every_move(NodeId id) {
  const auto answer = [&](const State& after, const States& copies) {
    const State* best = nullptr;
    int least = kHopeless;
    for (const State& copy : copies) {
      if (const int cost = cost_of(copy, false); cost < least && may_hold(copy, false))
        std::tie(best, least) = std::pair(&copy, cost);
    }
    // A copy that unpairs the runs is the last resort.
    const bool copies_it =
        best != nullptr && (is_paired(*best) || cost_of(after, true) == kHopeless);
    const NodeId need = copies_it ? node_of(*best, false) : node_of(after, true);
    nodes_[id].needs.push_back(need);
    return !nodes_[need].is_refuted;
  };
  return game_.for_each_move(nodes_[id].kept.state(), level_.copying, answer);
}

/// Backs a claim and stacks those that it needs, or refutes it and stacks those that needed it.
void Search::examine(NodeId id, std::vector<NodeId>& stack) {
  Node& node = nodes_[id];
  const std::vector<NodeId> old_needs = std::exchange(node.needs, {});
  node.is_backed = node.mover_wins ? back_by_a_reply(id) : back_against_every_move(id);
  if (node.is_backed) {
    std::ranges::sort(node.needs);
    node.needs = {node.needs.begin(), std::ranges::unique(node.needs).begin()};
    for (const NodeId need : node.needs) {
      if (!nodes_[need].is_backed) stack.push_back(need);
      if (std::ranges::binary_search(old_needs, need)) continue;
      nodes_[need].users.push_back(id);
      bytes_ += 3 * sizeof(NodeId);
    }
    return;
  }
  node.is_refuted = true;
  node.needs = {};
  for (const NodeId user : std::exchange(node.users, {})) {
    if (std::ranges::binary_search(nodes_[user].needs, id) &&
        std::exchange(nodes_[user].is_backed, false))
      stack.push_back(user);
  }
}

std::vector<Search::NodeId> Search::reached_from(std::vector<NodeId> roots) const {
  std::vector<bool> is_seen(nodes_.size());
  std::ranges::sort(roots);
  roots.erase(std::ranges::unique(roots).begin(), roots.end());
  for (const NodeId root : roots) is_seen[root] = true;
  for (std::size_t i = 0; i < roots.size(); ++i) {
    if (!nodes_[roots[i]].is_backed) continue;
    for (const NodeId need : nodes_[roots[i]].needs) {
      if (!is_seen[need]) roots.push_back(need);
      is_seen[need] = true;
    }
  }
  return roots;
}

std::optional<Player> Search::prove(const State& start, u64 effort) {
  const u64 most_work = work_ + effort;
  shortest_.most_work = shortest_.work() + effort;
  try {
    const bool first_wins = !shortest_.mover_loses(start);
    const NodeId root = node_of(start, first_wins);
    while (!nodes_[root].is_refuted) {
      // Starting again from the root drops the claims that nothing needs any more.
      std::vector<NodeId> stack = reached_from({root});
      const u64 next_start = work_ + 20 * stack.size() + 10'000;
      std::erase_if(stack, [&](NodeId id) { return nodes_[id].is_backed; });
      std::ranges::reverse(stack);
      if (stack.empty()) return first_wins ? Player::first : Player::second;
      while (!stack.empty() && work_ < next_start) {
        const NodeId id = stack.back();
        stack.pop_back();
        if (!nodes_[id].is_backed && !nodes_[id].is_refuted) examine(id, stack);
      }
      context_.advance(0);
      if (work_ > most_work) break;
    }
  } catch (const OutOfEffort&) {  // NOLINT(bugprone-empty-catch): the case stays open.
  }
  return std::nullopt;
}

Json Search::strategy(std::span<const std::pair<State, Player>> proved) const {
  std::vector<NodeId> roots;
  for (const auto& [start, winner] : proved)
    roots.push_back(find_node(start, winner == Player::first).value());
  Json lost = Json::array();
  Json replies = Json::array();
  for (const NodeId id : reached_from(roots)) {
    const Node& node = nodes_[id];
    std::string text = node.kept.text();
    if (node.mover_wins) {
      replies.push_back(Json::array({std::move(text), reply_json(node.reply)}));
    } else {
      lost.push_back(std::move(text));
    }
  }
  return {{"threshold", level_.threshold},
          {"copying", level_.copying},
          {"lost", std::move(lost)},
          {"replies", std::move(replies)}};
}

}  // namespace cycles::detail::runs
