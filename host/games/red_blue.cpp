#include "games/red_blue.hpp"

#include "base/parallel.hpp"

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

/// The forward pass finds the parts, as if all edges were green. The host then goes back over them.
class Numbers {
 public:
  Numbers(const Match<Hackenbush>& match, Context& context, GameResult& result)
      : view_(match.view(OnHost{})) {
    const Placement placement{place_game(context, result).backend, Retrograde::host};
    result.run.retrograde = Retrograde::host;
    Match<Hackenbush> green = match;
    green.rules.cuts[kLeft] = match.start;
    green.how = view_.how = {.split = true};
    Stopwatch watch;
    context.begin_phase(Phase::forward, green.levels(), 0);
    Frontier<u64> frontier(green.levels(), context.memory);
    frontier.add_by_level(view_, parts_of_all(view_, std::span(&match.start, 1)));
    levels_ = find_levels(frontier, *make_sum_passes(placement, green, context).forward(), context);
    for (const HostArray<u64>& level : levels_) result.run.states += level.size();
    result.run.key_bits = kKeyBits<u64>;
    result.run.value_bytes = sizeof(Dyadic);
    result.run.forward_seconds = watch.lap();

    context.begin_phase(Phase::backward, green.levels(), result.run.states);
    numbers_.resize(levels_.size());
    for (unsigned level = green.levels(); level-- > 0;) evaluate(level, context);
    result.run.backward_seconds = watch.lap();
  }

  [[nodiscard]] Dyadic of_position(u64 edges) const {
    Dyadic sum = 0;
    for_each_part(view_, edges, [&](u64 part) {
      const u32 level = view_.level_of(part);
      const u64 at = search(levels_[level].data(), levels_[level].size(), part);
      if (levels_[level].empty() || levels_[level][at] != part)
        throw std::logic_error("a part is missing from its level");
      sum += numbers_[level][at];
    });
    return sum;
  }

 private:
  void evaluate(unsigned level, Context& context) {
    context.begin_level(level);
    numbers_[level] = HostArray<Dyadic>(context.memory, levels_[level].size());
    parallel_ranges(levels_[level].size(), 1024, [&](u64 first, u64 count) {
      for (u64 i = first; i < first + count; ++i) {
        Dyadic low = -kBeyond;
        Dyadic high = kBeyond;
        const u64 part = levels_[level][i];
        view_.rules.for_each_move(part, kLeft,
                                  [&](u64 rest, u64) { low = std::max(low, of_position(rest)); });
        view_.rules.for_each_move(part, kRight,
                                  [&](u64 rest, u64) { high = std::min(high, of_position(rest)); });
        numbers_[level][i] = simplest_between(low, high);
      }
      context.advance(count);
    });
  }

  MatchView<Hackenbush> view_;
  Levels<u64> levels_;
  std::vector<HostArray<Dyadic>> numbers_;
};

}  // namespace

GameResult solve_red_blue(const Match<Hackenbush>& match, Context& context,
                          const NameMove<u64>& name) {
  GameResult result;
  result.play = Play::normal;
  result.two_sided = true;
  const Numbers numbers(match, context, result);
  result.number = dyadic_text(numbers.of_position(match.start));
  for (const u32 side : {kLeft, kRight}) {
    std::vector<JudgedMove> moves;
    match.view(OnHost{}).rules.for_each_move(match.start, side, [&](u64 rest, u64 edge) {
      const Dyadic left = numbers.of_position(rest);
      moves.push_back({name(edge), side == kLeft ? left >= 0 : left <= 0});
    });
    (side == kLeft ? result.left : result.right) = opening_of(std::move(moves), false);
  }
  return result;
}

}  // namespace cycles::detail::games
