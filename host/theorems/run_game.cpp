#include "theorems/run_game.hpp"

#include <algorithm>

namespace cycles::detail::runs {
namespace {

constexpr int kWideGap = 3;  // An arrow against its neighbours needs an unmarked edge on each side.
constexpr u8 kNearLabel = 100;
constexpr u8 kFarLabel = 101;

constexpr bool has_bit(u32 bits, u32 index) { return (bits >> index) % 2 == 1; }
constexpr bool is_on_thread(Kind kind) { return kind < Kind::out; }
constexpr Kind leg_kind(int way) { return way == 0 ? Kind::out : Kind::in; }

/// Two heaps that are twins cancel. A run that has lost its twin, or is exact, needs no label.
void tidy_twins(State& state) {
  for (Run& run : state.runs) {
    if (run.label == 0) continue;
    const auto twin = std::ranges::find_if(
        state.runs, [&](const Run& other) { return &other != &run && other.label == run.label; });
    if (twin == state.runs.end() || !run.size.open) {
      run.label = 0;
    } else if (run.kind == Kind::heap && twin->kind == Kind::heap) {
      run = *twin = Run{};
    }
  }
}

void drop_empty_runs(State& state) {
  const auto empty = std::ranges::remove(state.runs, Size{}, &Run::size);
  state.runs.erase(empty.begin(), empty.end());
}

}  // namespace

u8 way_beyond(const State& state, const Run& run) {
  if (!is_on_thread(run.kind)) return run.kind == Kind::in ? 1 : 0;
  return has_bit(state.directed[1], run.index) != (run.kind == Kind::end) ? 1 : 0;
}

Game::Game(const Frame& frame, int threshold) : frame_(frame), threshold_(threshold) {
  for (const std::vector<int>& cell : frame.cells) {
    Round round;
    for (const int step : cell)
      round.threads.at(step < 0 ? 1 : 0) |= static_cast<u16>(1 << (std::abs(step) - 1));
    rounds_.push_back(round);
    rounds_.push_back({{round.threads[1], round.threads[0]}});
  }
}

State Game::start(std::span<const Size> sizes) const {
  State state;
  for (u32 vertex = 0; vertex < frame_.free.size(); ++vertex)
    state.has_out |= frame_.free[vertex] ? 1U << vertex : 0;
  std::vector<int> uses(sizes.size());
  for (const FrameThread& thread : frame_.threads) {
    Run run{Kind::whole, static_cast<u8>(state.runs.size()), exactly(thread.plus)};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (thread.letter != std::string{frame_.least[i].first}) continue;
      run.size = {static_cast<u8>(sizes[i].least + thread.plus), sizes[i].open};
      const auto first = std::ranges::find(frame_.threads, thread.letter, &FrameThread::letter);
      if (first->plus == thread.plus && ++uses[i] <= 2) run.label = static_cast<u8>(i + 1);
    }
    // A leg with no edge is a rogue edge at its joint.
    if (run.size.least == 0) state.has_out |= 1U << thread.ends[0] | 1U << thread.ends[1];
    state.runs.push_back(run);
  }
  state.has_in = state.has_out;
  settle(state);
  return state;
}

State Game::widened(State state) const {
  for (Run& run : state.runs) {
    if (run.size.open && run.size.least > threshold_) run.size = blurred(run.size.least);
  }
  return state;
}

Size Game::blurred(int edges) const {
  if (edges < threshold_) return exactly(edges);
  return {static_cast<u8>(threshold_ + (edges - threshold_) % 2), true};
}

Size Game::part_of(Size whole, int edges) const {
  return whole.open ? blurred(edges) : exactly(edges);
}

/// Longer runs split in no new way.
std::vector<int> Game::samples(Size size) const {
  std::vector<int> edges{size.least};
  while (size.open && edges.back() < size.least + 3 * threshold_ + 5)
    edges.push_back(edges.back() + 2);
  return edges;
}

const std::vector<Game::Split>& Game::splits(Size size, bool mirrored) const {
  std::vector<Split>& known = splits_[{size, mirrored}];
  if (!known.empty()) return known;
  std::set<Split> found;
  for (const int edges : samples(size)) {
    for (int near = 0, far = edges - 1; far >= 0; ++near, --far) {
      const int longer = !mirrored || near == far ? 0 : near > far ? -1 : 1;
      found.insert({part_of(size, near), part_of(size, far), longer,
                    longer == 0 ? Size{} : blurred(std::abs(near - far) - 1)});
    }
  }
  return known = {found.begin(), found.end()};
}

void Game::add_gap(State& state, u8 thread, Size gap) const {
  const auto is_own = [&](const Run& run) { return is_gaps(run.kind) && run.index == thread; };
  auto gaps = std::ranges::find_if(state.runs, is_own);
  if (gaps == state.runs.end()) gaps = state.runs.insert(gaps, {Kind::gaps, thread, {}});
  if (gap.least >= kWideGap) gaps->kind = Kind::wide_gaps;
  gaps->size = blurred(gaps->size.least + gap.least);
}

/// A thread that helps no cell leaves a leg at each end. Its gaps are worth their parity.
void Game::cut(State& state, u8 thread) const {
  for (Run& run : state.runs) {
    if (!is_on_thread(run.kind) || run.index != thread) continue;
    if (is_gaps(run.kind)) {
      state.heap ^= run.size.least % 2;
      run = {};
      run.index = kMaxThreads;
    } else {
      const VertexId joint = frame_.threads[thread].ends.at(run.kind == Kind::end ? 1 : 0);
      run = {leg_kind(way_beyond(state, run)), static_cast<u8>(joint), run.size, run.label};
    }
  }
  for (u16& threads : state.directed) threads &= static_cast<u16>(~(1 << thread));
}

/// Puts an arrow on a run, and keeps every run in its place. Returns false if the arrow makes a
/// sink or a source inside a thread.
bool Game::mark(State& state, std::size_t run, Size near, u8 way, Size far, u8 near_label,
                u8 far_label) const {
  Run& own = state.runs[run];
  own.size = near;
  own.label = near_label;
  if (own.kind == Kind::whole) {
    own.kind = Kind::start;
    state.directed.at(way) |= static_cast<u16>(1 << own.index);
    state.runs.push_back({Kind::end, own.index, far, far_label});
    return true;
  }
  const bool agrees = way == way_beyond(state, own);
  if (!agrees && far.least == 0) return false;
  if (is_on_thread(own.kind) && agrees) {
    add_gap(state, own.index, far);
    return true;
  }
  if (is_on_thread(own.kind)) cut(state, own.index);
  if (own.kind != Kind::heap) own.kind = leg_kind(way);
  state.heap ^= static_cast<u8>((far.least + (agrees ? 0 : 1)) % 2);
  return true;
}

/// Cuts the threads that no cell can use. Returns false if a cell could be completed at once.
bool Game::release_threads(State& state) const {
  u32 unspoilt = state.directed[0] | state.directed[1];
  for (const Run& run : state.runs)
    unspoilt |= run.kind == Kind::whole && run.size.least > 0 ? 1U << run.index : 0;
  u32 needed = 0;
  for (const auto [threads] : rounds_) {
    const u32 own = threads[0] | threads[1];
    if ((own & ~unspoilt) != 0 || (threads[0] & state.directed[1]) != 0 ||
        (threads[1] & state.directed[0]) != 0)
      continue;
    int unmarked = 0;
    for (const Run& run : state.runs)
      unmarked += is_on_thread(run.kind) && has_bit(own, run.index) ? run.size.least : 0;
    if (unmarked < 2) return false;
    needed |= own;
  }
  for (u32 loose = (state.directed[0] | state.directed[1]) & ~needed; loose != 0;
       loose &= loose - 1)
    cut(state, static_cast<u8>(std::countr_zero(loose)));
  return true;
}

/// Brings a state to its normal form. Returns false if it is illegal.
bool Game::settle(State& state) const {
  if (!release_threads(state)) return false;
  u32 unfinished = 0;
  for (const Run& run : state.runs) {
    if (is_gaps(run.kind) || run.kind == Kind::heap) continue;
    if (run.kind == Kind::whole) {
      if (run.size.least == 0) continue;
      for (const VertexId end : frame_.threads[run.index].ends) unfinished |= 1U << end;
      continue;
    }
    const u32 joint = is_on_thread(run.kind)
                          ? frame_.threads[run.index].ends.at(run.kind == Kind::end ? 1 : 0)
                          : run.index;
    (run.size.least > 0            ? unfinished
     : way_beyond(state, run) == 0 ? state.has_out
                                   : state.has_in) |= 1U << joint;
  }
  if (((state.has_out ^ state.has_in) & ~unfinished) != 0) return false;
  const u32 free = state.has_out & state.has_in;
  for (Run& run : state.runs) {
    if (is_on_thread(run.kind) || (run.kind != Kind::heap && !has_bit(free, run.index))) continue;
    if (!run.size.open) state.heap ^= std::exchange(run.size.least, 0);
    run = {Kind::heap, 0, run.size, run.label};
  }
  tidy_twins(state);
  drop_empty_runs(state);
  return true;
}

States Game::copies_of(const State& state, std::size_t run, const Split& split, u8 way) const {
  const auto [near, far, longer, between] = split;
  States copies;
  const auto keep = [&](bool is_marked) {
    if (!is_marked || !settle(copies.back())) copies.pop_back();
  };
  const u8 label = state.runs[run].label;
  for (const u8 back : {u8{0}, u8{1}}) {
    if (longer != 0) {
      const Size tip = longer < 0 ? far : near;
      State& copy = copies.emplace_back(state);
      mark(copy, run, tip, way, tip, kNearLabel, kNearLabel);
      keep(mark(copy, longer < 0 ? run : copy.runs.size() - 1, tip, back, between, kNearLabel));
    }
    for (std::size_t twin = 0; label != 0 && twin < state.runs.size(); ++twin) {
      if (twin == run || state.runs[twin].label != label) continue;
      for (const bool turned : {false, true}) {
        State& copy = copies.emplace_back(state);
        mark(copy, run, near, way, far, kNearLabel, kFarLabel);
        keep(turned ? mark(copy, twin, far, back, near, kFarLabel, kNearLabel)
                    : mark(copy, twin, near, back, far, kNearLabel, kFarLabel));
      }
    }
  }
  return copies;
}

/// The states after any move in the gaps of a thread. A wide gap may or may not be left.
States Game::after_gap_moves(const State& state, std::size_t run) const {
  States found = outcomes(state, {Reply::against, static_cast<u8>(run)});
  const auto [kind, thread, size, label] = state.runs[run];
  std::set<std::pair<Kind, Size>> rests;
  for (const int edges : samples(size)) {
    rests.emplace(Kind::gaps, blurred(edges - 1));
    if (edges > kWideGap) rests.emplace(kind, blurred(edges - 1));
  }
  for (const auto& [new_kind, rest] : rests) {
    found.emplace_back(state).runs[run] = {new_kind, thread, rest};
    if (!settle(found.back())) found.pop_back();
  }
  return found;
}

bool Game::for_each_move(const State& state, bool copying,
                         const std::function<bool(const State&, const States&)>& visit) const {
  State after = state;
  for (after.heap = 0; after.heap < state.heap; ++after.heap) {
    if (!visit(after, {})) return false;
  }
  for (std::size_t run = 0; run < state.runs.size(); ++run) {
    const auto [kind, index, size, label] = state.runs[run];
    if (is_gaps(kind)) {
      for (const State& next : after_gap_moves(state, run)) {
        if (!visit(next, {})) return false;
      }
      continue;
    }
    const bool mirrored = copying && size.open && kind == Kind::whole;
    for (const Split& split : splits(size, mirrored)) {
      const u8 twins = mirrored && split.longer == 0 ? kNearLabel : 0;
      for (const u8 way : {u8{0}, u8{1}}) {
        after = state;
        if (!mark(after, run, split.near, way, split.far, twins, twins) || !settle(after)) continue;
        if (!visit(after, copying ? copies_of(state, run, split, way) : States{})) return false;
      }
    }
  }
  return true;
}

std::vector<Reply> Game::replies(const State& state, int reach) {
  std::vector<Reply> all;
  for (u8 heap = 0; heap < state.heap; ++heap) all.push_back({Reply::lower, 0, heap});
  for (u8 run = 0; run < static_cast<u8>(state.runs.size()); ++run) {
    const auto [kind, index, size, label] = state.runs[run];
    if (is_gaps(kind)) {
      all.insert(all.end(), {{Reply::against, run}, {Reply::along, run}});
      continue;
    }
    for (const u8 way : {u8{0}, u8{1}}) {
      for (u8 edges = 0; edges < size.least && (!size.open || edges <= reach); ++edges) {
        all.push_back({Reply::near, run, edges, way});
        if (size.open) all.push_back({Reply::far, run, edges, way});
      }
      if (kind == Kind::whole && size.open && size.least % 2 == 1)
        all.push_back({Reply::middle, run, 0, way});
    }
  }
  return all;
}

States Game::outcomes(const State& state, Reply reply) const {
  States found{state};
  if (reply.verb == Reply::lower) {
    found[0].heap = reply.number;
    return found;
  }
  const Run run = state.runs[reply.run];
  if (reply.verb == Reply::ask) {
    found.push_back(state);
    for (std::size_t i = 0; i < state.runs.size(); ++i) {
      if (i != reply.run && (run.label == 0 || state.runs[i].label != run.label)) continue;
      found[0].runs[i].size.least += 2;
      found[1].runs[i].size.open = false;
    }
    settle(found[1]);
    return found;
  }
  if (reply.verb == Reply::against) {
    if (run.kind != Kind::wide_gaps) return {};
    cut(found[0], run.index);
    found[0].heap ^= 1;
    settle(found[0]);
    return found;
  }
  found.clear();
  const bool halves = reply.verb == Reply::middle;
  int open_rests = 0;
  // The rests are exact up to the threshold, and after that they repeat.
  for (int edges = run.size.least; open_rests < (halves ? 2 : 1); edges += 2) {
    const int left = halves ? edges / 2 : edges - 1 - reply.number;
    const Size rest = is_gaps(run.kind) ? blurred(left) : part_of(run.size, left);
    open_rests += !run.size.open ? 2 : rest.open ? 1 : 0;
    if (found.size() == States::static_capacity) return {};
    State& next = found.emplace_back(state);
    const Size fixed = halves ? rest : exactly(reply.number);
    const u8 twins = halves ? kNearLabel : 0;
    if (reply.verb == Reply::along) {
      next.runs[reply.run] = {left >= kWideGap ? run.kind : Kind::gaps, run.index, rest};
    } else if (!(reply.verb == Reply::far
                     ? mark(next, reply.run, rest, reply.way, fixed)
                     : mark(next, reply.run, fixed, reply.way, rest, twins, twins))) {
      return {};
    }
    if (!settle(next)) return {};
  }
  return found;
}

}  // namespace cycles::detail::runs
