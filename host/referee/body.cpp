// Confirms the classes of a body. The body is built up an edge at a time by the plain rules, and
// markings that play alike are merged on the way. The result must be the certificate's last class.
#include <set>

#include "referee/referee.hpp"

namespace cycles::detail::referee {
namespace {

/// Some edges, each with a direction, that must never be marked so all together: a sink, a source,
/// or a cell, of which even all but one must not be.
struct Ban {
  std::map<std::size_t, bool> is_backward;
  char slack_needed;
  bool is_at_terminal = false;
};

/// For each ban, how many of its edges so far are unmarked, up to the number needed. An edge that
/// is marked the other way gives that number at once.
using Slacks = std::string;

/// Markings that play alike, each kind with a number.
class Kinds {
 public:
  struct Kind {
    Slacks slacks;
    std::set<std::size_t> options;
    friend auto operator<=>(const Kind&, const Kind&) = default;
  };

  explicit Kinds(Context& context) : context_(&context), reserved_(context.memory) {}

  std::size_t number_of(Kind kind) {
    constexpr u64 kBytesAnItem = 64;
    if (!kind.options.empty()) {
      for (const std::size_t simpler : at(*kind.options.rbegin()).options) {
        if (only_adds_answered_moves(kind, simpler)) return simpler;
      }
    }
    const auto [entry, is_new] = numbers_.emplace(std::move(kind), kinds_.size());
    if (is_new) {
      kinds_.push_back(&entry->first);
      reserved_.grow_to(bytes_ += kBytesAnItem * (entry->first.options.size() + 4));
      context_->poll();
    }
    return entry->second;
  }

  [[nodiscard]] const Kind& at(std::size_t number) const { return *kinds_[number]; }

 private:
  [[nodiscard]] bool only_adds_answered_moves(const Kind& kind, std::size_t simpler) const {
    const Kind& own = at(simpler);
    return own.slacks == kind.slacks && std::ranges::includes(kind.options, own.options) &&
           std::ranges::all_of(kind.options, [&](std::size_t option) {
             return own.options.contains(option) || at(option).options.contains(simpler);
           });
  }

  Context* context_;
  Reservation reserved_;
  u64 bytes_ = 0;
  std::map<Kind, std::size_t> numbers_;
  std::vector<const Kind*> kinds_;
};

enum class Mark : u8 { none, forward, backward };

/// The kinds of marking of a piece with one more edge.
struct Extension {
  const std::vector<Ban>& bans;
  std::size_t edge;
  const Kinds& before;
  Kinds& after;
  std::map<std::pair<std::size_t, Mark>, std::optional<std::size_t>> known{};

  /// Returns nothing if the marking is illegal.
  std::optional<std::size_t> kind_of(std::size_t old, Mark mark) {
    if (const auto found = known.find({old, mark}); found != known.end()) return found->second;
    Kinds::Kind kind{before.at(old).slacks, {}};
    for (std::size_t i = 0; i < bans.size(); ++i) {
      const auto& [is_backward, needed, is_at_terminal] = bans[i];
      const auto own = is_backward.find(edge);
      if (own == is_backward.end()) continue;
      char& slack = kind.slacks[i];
      if (mark == Mark::none && slack < needed) ++slack;
      if (mark != Mark::none && (mark == Mark::backward) != own->second) slack = needed;
      const bool is_complete = edge == is_backward.rbegin()->first && !is_at_terminal;
      if (is_complete && slack < needed) return std::nullopt;
    }
    const auto add = [&](std::optional<std::size_t> option) {
      if (option) kind.options.insert(*option);
    };
    for (const std::size_t option : before.at(old).options) add(kind_of(option, mark));
    if (mark == Mark::none) {
      add(kind_of(old, Mark::forward));
      add(kind_of(old, Mark::backward));
    }
    return known[{old, mark}] = after.number_of(std::move(kind));
  }
};

/// The bans of the body, whose edges are numbered from the end of each path to its start. The first
/// two are "all out" and "all in" at the terminal.
std::vector<Ban> bans_of(const Boards& boards, std::size_t leg, std::size_t& edges) {
  std::vector<Ban> all_out(boards.free.size(), {{}, 1});
  std::vector<std::pair<std::size_t, std::size_t>> spans;
  for (const Path& path : boards.paths) {
    const std::size_t first = edges;
    const int length = spans.size() == leg ? 0 : path.plus;
    if (spans.size() != leg && length < 1) throw InputError("a thread of the body has no edge");
    for (int i = 0; i < length; ++i, ++edges) {
      all_out[i == 0 ? path.end : all_out.size() - 1].is_backward[edges] = true;
      if (i + 1 < length) all_out.push_back({{}, 1});
      all_out[i + 1 == length ? path.start : all_out.size() - 1].is_backward[edges] = false;
    }
    spans.emplace_back(first, edges);
  }
  const std::size_t terminal = boards.paths[leg].start;
  std::vector<Ban> bans;
  const auto add_both_ways = [&](Ban ban) {
    bans.push_back(ban);
    for (auto& [edge, is_backward] : ban.is_backward) is_backward = !is_backward;
    bans.push_back(ban);
  };
  add_both_ways({all_out[terminal].is_backward, 1, true});
  for (std::size_t vertex = 0; vertex < all_out.size(); ++vertex) {
    if (vertex != terminal && (vertex >= boards.free.size() || !boards.free[vertex]))
      add_both_ways(all_out[vertex]);
  }
  for (const Round& round : boards.rounds) {
    bans.push_back({{}, 2});
    for (const auto& [path, backward] : round) {
      for (std::size_t edge = spans[path].first; edge < spans[path].second; ++edge)
        bans.back().is_backward[edge] = backward;
    }
  }
  return bans;
}

}  // namespace

void check_body(const Json& classes, const Boards& boards, std::size_t leg, Context& context) {
  constexpr std::size_t kMostEdges = 128;
  std::size_t edges = 0;
  const std::vector<Ban> bans = bans_of(boards, leg, edges);
  if (edges > kMostEdges) throw LimitError(fmt::format("a body has at most {} edges", kMostEdges));
  Slacks slacks(bans.size(), 0);
  if (boards.free[boards.paths[leg].start]) slacks[0] = slacks[1] = 1;
  auto kinds = std::make_unique<Kinds>(context);
  std::size_t unmarked = kinds->number_of({slacks, {}});
  for (std::size_t edge = 0; edge < edges; ++edge) {
    auto next = std::make_unique<Kinds>(context);
    unmarked = Extension{bans, edge, *kinds, *next}.kind_of(unmarked, Mark::none).value();
    kinds = std::move(next);
  }

  slacks = kinds->at(unmarked).slacks;
  std::vector<std::size_t> numbers;
  for (const Json& own : classes) {
    slacks[0] = own.at("contact") == "out" ? 0 : 1;
    slacks[1] = own.at("contact") == "in" ? 0 : 1;
    Kinds::Kind kind{slacks, {}};
    for (const Json& option : own.at("options")) kind.options.insert(numbers.at(option));
    numbers.push_back(kinds->number_of(std::move(kind)));
  }
  if (numbers.back() != unmarked) refuse("its classes are not those of the body");
}

}  // namespace cycles::detail::referee
