#include "games/solve_match.hpp"

namespace cycles::detail::games {
namespace {

/// In units of 2^-64. With n edges, a number is at most n and its denominator under 2^n.
__extension__ using Dyadic = __int128;
constexpr Dyadic kOne = Dyadic{1} << 64;
constexpr Dyadic kBeyond = 128 * kOne;

Dyadic simplest_between(Dyadic low, Dyadic high) {
  if (low < 0 && high > 0) return 0;
  if (low < 0) return -simplest_between(-high, -low);
  for (Dyadic step = kOne; step > 0; step /= 2) {
    const Dyadic above = (low & -step) + step;
    if (above < high) return above;
  }
  throw std::logic_error("a Red-Blue position is no number");
}

std::string dyadic_text(Dyadic number) {
  Dyadic denominator = kOne;
  for (; denominator > 1 && number % 2 == 0; denominator /= 2) number /= 2;
  return denominator == 1 ? fmt::format("{}", number) : fmt::format("{}/{}", number, denominator);
}

/// The game in which either side may cut any edge. It has the same parts.
Match<Hackenbush> all_green(Match<Hackenbush> match) {
  match.rules.cuts[kLeft] = match.start;
  match.how = {.split = true};
  return match;
}

/// Parts add up, as nimbers do.
Dyadic number_of(const MatchView<Hackenbush>& green, u64 edges, const Lookup<u64>& lookup) {
  Dyadic sum = 0;
  for_each_part(green, edges, [&](u64 part) {
    const std::byte* const number = lookup(green.level_of(part), part);
    if (number == nullptr) throw std::logic_error("a part is missing from its level");
    sum += *reinterpret_cast<const Dyadic*>(number);
  });
  return sum;
}

/// A backward pass on the host that finds numbers, for the parts method's forward pass. It looks
/// parts up one at a time from all threads, which only a store in memory allows.
class Numbers final : public BackwardPass<u64> {
 public:
  Numbers(const Match<Hackenbush>& match, const Match<Hackenbush>& green, LevelStore<u64>& store)
      : sided_(match.view(OnHost{})), green_(green.view(OnHost{})), store_(store) {}

  u64 batch_states(unsigned /*level*/) override { return Retention::kWholeLevel; }
  void evaluate(unsigned /*level*/, std::span<const u64> states,
                std::span<std::byte> values) override {
    constexpr u64 kStatesPerTask = 1024;
    const Lookup<u64> lookup = [&](unsigned level, u64 part) { return store_.find(level, part); };
    parallel_ranges(states.size(), kStatesPerTask, [&](u64 first, u64 count) {
      for (u64 i = first; i < first + count; ++i)
        reinterpret_cast<Dyadic*>(values.data())[i] = number_from_moves(states[i], lookup);
      store_.context.advance(count);
    });
  }

 private:
  [[nodiscard]] Dyadic number_from_moves(u64 part, const Lookup<u64>& lookup) const {
    Dyadic low = -kBeyond;
    Dyadic high = kBeyond;
    sided_.rules.for_each_move(
        part, kLeft, [&](u64 rest, u64) { low = std::max(low, number_of(green_, rest, lookup)); });
    sided_.rules.for_each_move(part, kRight, [&](u64 rest, u64) {
      high = std::min(high, number_of(green_, rest, lookup));
    });
    return simplest_between(low, high);
  }

  MatchView<Hackenbush> sided_;
  MatchView<Hackenbush> green_;
  LevelStore<u64>& store_;
};

}  // namespace

GameResult solve_red_blue(const Match<Hackenbush>& match, Context& context,
                          const NameMove<u64>& name) {
  GameResult result;
  result.play = Play::normal;
  result.two_sided = true;
  const Placement placement = place_run({}, Method::parts, context);
  result.notes = context.notes;
  report_parts({placement.backend, Retrograde::host}, result.run);
  const Match<Hackenbush> green = all_green(match);
  LevelMethod<u64> method = sum_method(green, {match.start}, placement, context);
  method.shape = {method.shape.levels, sizeof(u64), sizeof(Dyadic)};
  method.backward = [&](auto& store) { return std::make_unique<Numbers>(match, green, store); };
  MemoryLevels<u64> store(method.shape, {}, context);
  drive<u64>(method, store, 0, result.run, [&](const Lookup<u64>& lookup) {
    result.number = dyadic_text(number_of(green.view(OnHost{}), match.start, lookup));
    for (const u32 side : {kLeft, kRight}) {
      std::vector<JudgedMove> moves;
      match.view(OnHost{}).rules.for_each_move(match.start, side, [&](u64 rest, u64 edge) {
        const Dyadic left = number_of(green.view(OnHost{}), rest, lookup);
        moves.push_back({name(edge), side == kLeft ? left >= 0 : left <= 0});
      });
      (side == kLeft ? result.left : result.right) = opening_of(std::move(moves), false);
    }
  });
  return result;
}

}  // namespace cycles::detail::games
