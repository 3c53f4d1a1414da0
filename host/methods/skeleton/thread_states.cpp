#include "methods/skeleton/thread_states.hpp"

#include <ranges>

#include "methods/skeleton/legs.hpp"

namespace cycles::detail::skeleton {
namespace {

/// A thread whose arrows all point one way.
struct Directed {
  u32 height;
  std::array<u32, 2> tips;  ///< The unmarked edges at each end.
  u32 middle;
  friend auto operator<=>(const Directed&, const Directed&) = default;
};

struct Cut {
  std::array<Legs, 2> legs;
  u32 heap = 0;
};

constexpr std::array kWays{Arrow::forward, Arrow::backward};

/// Adds all that the states lead to, and numbers them. Moves lead to earlier keys.
template <class State, class ForEachMove>
void close(std::map<State, u32>& states, ForEachMove for_each_move) {
  for (auto state = states.end(); state != states.begin();)
    for_each_move((--state)->first,
                  [&](const State& after, u32 /*heap*/) { states.try_emplace(after); });
  for (u32 next = 0; u32& number : std::views::values(states)) number = next++;
}

u8 contact_in_cells(u32 unmarked) {
  return static_cast<u8>((unmarked > 0 ? kOneUnmarked : 0) | (unmarked > 1 ? kTwoUnmarked : 0));
}

class StateFinder {
 public:
  StateFinder(const Form& form, u32 thread, Middles& middles, const GapNimbers& gaps,
              Tables& tables, Context& context)
      : thread_(form.threads[thread]),
        start_(form.start.mode(thread)),
        in_cell_((form.in_cells(form.start) >> thread) % 2 == 1),
        middles_(middles),
        gaps_(gaps),
        tables_(tables),
        context_(context),
        held_(context.memory) {}

  ThreadStates find(const std::set<Marks>& starts) {
    for (const Marks& marks : starts) add_seeds(marks);
    close(lengths_, [](u32 /*length*/, auto /*take*/) {});
    close(directed_, [&](const Directed& state, auto take) { for_each_move(state, take); });
    for (auto& legs : legs_)
      close(legs, [&](const Legs& state, auto take) { for_each_move(state, take); });
    ThreadStates states{whole_pool(), directed_pool(), {leg_pool(0), leg_pool(1)}, {}};
    for (const Marks& marks : starts) {
      Opening& opening = states.openings[marks] = {locate(marks), {}};
      for_each_option(marks, [&](u32 move, const Marks& after) {
        opening.options.emplace_back(move, locate(after));
      });
    }
    return states;
  }

 private:
  // From arrows to states.

  [[nodiscard]] u32 length_of(const Marks& marks) const {
    return static_cast<u32>(marks.size()) / thread_.copies;
  }

  [[nodiscard]] Mode mode_with(const Marks& marks) const {
    const Mode mode = start_ == Mode::cut ? start_ : mode_of(marks);
    return in_cell_ || mode == Mode::whole ? mode : Mode::cut;
  }

  template <class Take>
  void for_each_option(Marks marks, Take take) const {
    const u32 length = length_of(marks);
    for (u32 place = 0; place < marks.size(); ++place) {
      if (marks[place] != Arrow::none) continue;
      if (place % 64 == 0) context_.poll();
      for (const Arrow arrow : kWays) {
        const bool clashes = (place % length > 0 && marks[place - 1] == opposite(arrow)) ||
                             ((place + 1) % length > 0 && marks[place + 1] == opposite(arrow));
        marks[place] = arrow;
        if (!clashes) take(2 * place + (arrow == Arrow::backward ? 1 : 0), marks);
      }
      marks[place] = Arrow::none;
    }
  }

  /// `arrow` is as seen along the thread.
  void add_tip(Cut& cut, u32 end, u32 length, Arrow arrow) const {
    if (thread_.ends.at(end) == kFreeEnd) {
      cut.heap ^= gaps_.of(Arrow::none, length, arrow).value();
    } else {
      cut.legs.at(end).add(length, end == 0 ? arrow : opposite(arrow));
    }
  }

  [[nodiscard]] Cut cut_of(const Marks& marks) const {
    Cut cut;
    const u32 length = length_of(marks);
    for (std::size_t first = 0; first < marks.size(); first += length) {
      Arrow last = Arrow::none;
      u32 gap = 0;
      for (const Arrow arrow : std::span(marks).subspan(first, length)) {
        if (arrow == Arrow::none) {
          ++gap;
          continue;
        }
        if (last == Arrow::none) add_tip(cut, 0, gap, arrow);
        if (last != Arrow::none) cut.heap ^= gaps_.of(last, gap, arrow).value();
        last = arrow;
        gap = 0;
      }
      add_tip(cut, last == Arrow::none ? 0 : 1, gap, last);
    }
    cut.heap ^= cut.legs[0].shed(gaps_);
    return cut;
  }

  [[nodiscard]] Directed directed(std::array<u32, 2> tips, u32 middle) const {
    return {tips[0] + tips[1] + middles_[middle].height, tips, middle};
  }

  Directed directed_of(const Marks& marks) {
    std::vector<u32> gaps{0};
    for (const Arrow arrow : marks) {
      if (arrow == Arrow::none) {
        ++gaps.back();
      } else {
        gaps.push_back(0);
      }
    }
    u32 middle = 0;
    for (std::size_t i = 1; i + 1 < gaps.size(); ++i) middle = middles_.with_gap(middle, gaps[i]);
    return directed({gaps.front(), gaps.back()}, middle);
  }

  void add_seeds(const Marks& start) {
    const auto add_legs = [&](const Cut& cut) {
      for (const u32 end : {0U, 1U}) {
        legs_.at(end).try_emplace(cut.legs.at(end));
        legs_.at(end).try_emplace(cut.legs.at(end).reversed());
      }
    };
    const auto add = [&](u32 /*move*/, const Marks& marks) {
      const Mode mode = mode_with(marks);
      if (mode == Mode::whole) lengths_.try_emplace(length_of(marks));
      if (mode == Mode::forward || mode == Mode::backward)
        directed_.try_emplace(directed_of(marks));
      if (mode != Mode::whole || !thread_.links_joints()) add_legs(cut_of(marks));
    };
    // A class may lack a move that its members have, so the moves of a start are seeds too.
    add(0, start);
    for_each_option(start, add);
  }

  Located locate(const Marks& marks) {
    const Mode mode = mode_with(marks);
    if (mode == Mode::cut) return {mode, image_of(cut_of(marks))};
    const u32 state =
        mode == Mode::whole ? lengths_.at(length_of(marks)) : directed_.at(directed_of(marks));
    return {mode, {{state, 0}, 0}};
  }

  // Moves.

  void count_state() {
    constexpr u64 kBytesOfAMapNode = 96;
    context_.poll();
    held_.grow_to((kBytesOfAMapNode + sizeof(char16_t) * thread_.copies) *
                      (directed_.size() + legs_[0].size() + legs_[1].size()) +
                  sizeof(Image) * tables_.images.size());
  }

  template <class Take>
  void for_each_move(const Legs& legs, Take take) {
    count_state();
    legs.for_each_move(gaps_, take);
  }

  template <class Take>
  void for_each_move(const Directed& state, Take take) {
    count_state();
    for (const u32 end : {0U, 1U}) {
      for (auto tips = state.tips; tips.at(end)-- > 0;) {
        const u32 gap = state.tips.at(end) - 1 - tips.at(end);
        take(directed(tips, middles_.with_gap(state.middle, gap)), 0);
      }
    }
    for (const u32 middle : middles_[state.middle].options) take(directed(state.tips, middle), 0);
  }

  [[nodiscard]] Image image_of(const Cut& cut) const {
    return {{legs_[0].at(cut.legs[0]), legs_[1].at(cut.legs[1])}, cut.heap};
  }

  [[nodiscard]] Image image_of(std::array<u32, 2> tips, std::array<Arrow, 2> arrows,
                               u32 heap) const {
    Cut cut{{}, heap};
    for (const u32 end : {0U, 1U}) add_tip(cut, end, tips.at(end), arrows.at(end));
    return image_of(cut);
  }

  /// The moves against the way that a directed thread points.
  void add_spoiling_moves(const Directed& state, Arrow way) {
    const Middles::Class& middle = middles_[state.middle];
    for (const u32 end : {0U, 1U}) {
      std::array arrows{way, way};
      arrows.at(end) = opposite(way);
      for (auto tips = state.tips; tips.at(end)-- > 0;) {
        if (const auto gap = gaps_.of(way, state.tips.at(end) - 1 - tips.at(end), opposite(way)))
          add(image_of(tips, arrows, middle.nimber ^ *gap));
      }
    }
    for (const u32 heap : middle.spoilt) add(image_of(state.tips, {way, way}, heap));
  }

  // Pools.

  void add(const Image& image) { tables_.images.push_back(image); }

  /// The list functions append to a table for each state in order, and return where they began.
  template <class Item, class States, class Make>
  static u64 list(std::vector<Item>& items, const States& states, Make make) {
    const u64 first = items.size();
    items.resize(first + states.size());
    for (const auto& [state, number] : states) items[first + number] = make(state);
    return first;
  }

  template <class State, class AddMoves>
  u64 list_moves(const std::map<State, u32>& states, AddMoves add_moves) {
    const u64 first = list(tables_.starts, states, [&](const State& state) {
      const u64 start = tables_.images.size();
      add_moves(state);
      return start;
    });
    tables_.starts.push_back(tables_.images.size());
    return first;
  }

  template <class State>
  u64 list_stays(const std::map<State, u32>& states) {
    return list_moves(states, [&](const State& state) {
      for_each_move(state,
                    [&](const State& after, u32 heap) { add({{states.at(after), 0}, heap}); });
    });
  }

  template <class State>
  Pool pool_of(const std::map<State, u32>& states) {
    const u64 same = list(tables_.images, states,
                          [&](const State& state) { return Image{{states.at(state), 0}, 0}; });
    return {.size = static_cast<u32>(states.size()), .same = {same, same}};
  }

  Pool whole_pool() {
    Pool pool = pool_of(lengths_);
    pool.heights = list(tables_.heights, lengths_, [](u32) { return 0U; });
    pool.stays = list_moves(lengths_, [](u32) {});
    pool.contacts.fill(list(tables_.contacts, lengths_, [](u32 length) {
      return static_cast<u8>(kEitherWay | kEitherWay * kSecondEnd | contact_in_cells(length));
    }));
    if (!thread_.links_joints()) {
      pool.when_cut.fill(list(tables_.images, lengths_, [&](u32 length) {
        return image_of(cut_of(Marks(length, Arrow::none)));
      }));
    }
    const auto list_first_moves = [&](auto image_after) {
      return list_moves(lengths_, [&](u32 length) {
        for (u32 left = 0; left < length; ++left) add(image_after({left, length - 1 - left}));
      });
    };
    for (const u32 side : {0U, 1U}) {
      pool.cuts.at(side) = list_first_moves([&](std::array<u32, 2> tips) {
        return image_of(tips, {kWays.at(side), kWays.at(side)}, 0);
      });
    }
    if (in_cell_) {
      pool.directs = list_first_moves(
          [&](std::array<u32, 2> tips) { return Image{{directed_.at(directed(tips, 0)), 0}, 0}; });
    }
    return pool;
  }

  Pool directed_pool() {
    Pool pool = pool_of(directed_);
    pool.heights =
        list(tables_.heights, directed_, [](const Directed& state) { return state.height; });
    pool.stays = list_stays(directed_);
    for (const u32 side : {0U, 1U}) {
      const Arrow way = kWays.at(side);
      pool.contacts.at(side) = list(tables_.contacts, directed_, [&](const Directed& state) {
        const auto [first, second] = state.tips;
        std::array<Legs, 2> legs;
        legs[0].add(first, way);
        legs[1].add(second, opposite(way));
        return static_cast<u8>(legs[0].contact() | legs[1].contact() * kSecondEnd |
                               contact_in_cells(first + second + middles_[state.middle].unmarked));
      });
      pool.when_cut.at(side) = list(tables_.images, directed_, [&](const Directed& state) {
        return image_of(state.tips, {way, way}, middles_[state.middle].nimber);
      });
      pool.cuts.at(side) =
          list_moves(directed_, [&](const Directed& state) { add_spoiling_moves(state, way); });
    }
    return pool;
  }

  Pool leg_pool(u32 end) {
    const std::map<Legs, u32>& states = legs_.at(end);
    Pool pool{.size = static_cast<u32>(states.size()),
              .heights = list(tables_.heights, states, std::mem_fn(&Legs::height)),
              .stays = list_stays(states)};
    pool.contacts.fill(list(tables_.contacts, states, std::mem_fn(&Legs::contact)));
    for (const u32 side : {0U, 1U}) {
      pool.same.at(side) = list(tables_.images, states, [&](const Legs& legs) {
        Image image{};
        image.states[end] = states.at(side == 0 ? legs : legs.reversed());
        return image;
      });
    }
    return pool;
  }

  const Thread& thread_;
  Mode start_;
  bool in_cell_;
  Middles& middles_;
  const GapNimbers& gaps_;
  Tables& tables_;
  Context& context_;
  Reservation held_;
  std::map<u32, u32> lengths_;
  std::map<Directed, u32> directed_;
  std::array<std::map<Legs, u32>, 2> legs_;
};

}  // namespace

ThreadStates find_states(const Form& form, u32 thread, const std::set<Marks>& starts,
                         Middles& middles, const GapNimbers& gaps, Tables& tables,
                         Context& context) {
  return StateFinder(form, thread, middles, gaps, tables, context).find(starts);
}

}  // namespace cycles::detail::skeleton
