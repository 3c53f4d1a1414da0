#include "referee/strategy.hpp"

#include <set>

#include "runtime/parallel.hpp"

namespace cycles::detail::referee {
namespace {

// No sketch that is read or finished gives these numbers to other twins.
constexpr int kNearTwins = -1;
constexpr int kFarTwins = -2;

Row part(Length length, int twin = 0) { return {' ', 0, length, twin}; }
bool is_gaps(const Row& row) { return row.kind == 'g' || row.kind == 'k'; }

}  // namespace

SketchStrategy::SketchStrategy(const Json& strategy, const Boards& boards, Context& context)
    : rules_(boards, number_in(strategy.at("threshold"), kLeastOpen, 30, "a threshold")),
      copying_(strategy.at("copying")) {
  constexpr u64 kBatch = 256;
  const Json& lost = strategy.at("lost");
  const Json& replies = strategy.at("replies");
  const auto read = [&](const Json& text) {
    return read_sketch(text.get_ref<const std::string&>(), boards);
  };
  for (const Json& text : lost) lost_.insert(code_of(read(text)));
  for (const Json& entry : replies) won_.insert(code_of(read(entry.at(0))));
  parallel_ranges(replies.size(), kBatch, [&](u64 first, u64 count) {
    context.poll();
    for (u64 i = first; i < first + count; ++i) {
      if (!reply_wins(read(replies.at(i).at(0)), replies.at(i).at(1)))
        refuse(fmt::format("the reply {} is illegal, or may lead out of the strategy",
                           printable_json(replies.at(i))));
    }
  });
  parallel_ranges(lost.size(), kBatch, [&](u64 first, u64 count) {
    context.poll();
    for (u64 i = first; i < first + count; ++i) {
      if (!answers_every_move(read(lost.at(i))))
        refuse(fmt::format("a move from {} has no reply", printable_json(lost.at(i))));
    }
  });
}

std::vector<SketchStrategy::Cut> SketchStrategy::cuts_of(const Row& row) const {
  const bool open = row.length.open;
  const bool has_mirror = copying_ && open && row.kind == 'w';
  std::vector<Cut> cuts;
  for (const int edges : rules_.lengths_to_try(row.length)) {
    for (int near = 0; near < edges; ++near) {
      const int far = edges - 1 - near;
      Cut cut{
          open ? rules_.blur(near) : Length{near}, open ? rules_.blur(far) : Length{far}, 0, {}};
      if (has_mirror && near != far) {
        cut.side = near < far ? -1 : 1;
        cut.between = rules_.blur(std::abs(near - far) - 1);
      }
      if (std::ranges::find(cuts, cut) == cuts.end()) cuts.push_back(cut);
    }
  }
  return cuts;
}

/// Whether a move is answered by the same move on the row's twin, or by its mirror image.
bool SketchStrategy::copy_wins(const Sketch& sketch, std::size_t row, const Cut& cut,
                               bool back) const {
  const Row near = part(cut.near, kNearTwins);
  const Row far = part(cut.far, kFarTwins);
  for (const bool reply_back : {false, true}) {
    if (cut.side != 0) {
      const Row tip = part(cut.side < 0 ? cut.near : cut.far, kNearTwins);
      Sketch next = sketch;
      rules_.mark(next, row, cut.side < 0 ? tip : near, back, cut.side < 0 ? far : tip);
      const std::size_t longer = cut.side < 0 ? next.rows.size() - 1 : row;
      if (rules_.mark(next, longer, tip, reply_back, part(cut.between)) && rules_.finish(next) &&
          is_lost(next))
        return true;
    }
    for (std::size_t twin = 0; twin < sketch.rows.size(); ++twin) {
      if (twin == row || sketch.rows[row].twin == 0 ||
          sketch.rows[twin].twin != sketch.rows[row].twin)
        continue;
      for (const bool turned : {false, true}) {
        Sketch next = sketch;
        rules_.mark(next, row, near, back, far);
        if (rules_.mark(next, twin, turned ? far : near, reply_back, turned ? near : far) &&
            rules_.finish(next) && is_lost(next))
          return true;
      }
    }
  }
  return false;
}

bool SketchStrategy::answers_gap_moves(const Sketch& sketch, std::size_t row) const {
  const Row gaps = sketch.rows[row];
  std::set<std::pair<char, Length>> rests;
  for (const int edges : rules_.lengths_to_try(gaps.length)) {
    rests.emplace('g', rules_.blur(edges - 1));
    if (gaps.kind == 'k' && edges > 3) rests.emplace('k', rules_.blur(edges - 1));
  }
  for (const auto& [kind, length] : rests) {
    Sketch next = sketch;
    next.rows[row] = {kind, gaps.place, length};
    if (rules_.finish(next) && !is_won(next)) return false;
  }
  if (gaps.kind != 'k') return true;
  Sketch next = sketch;
  rules_.mark_against(next, row);
  return !rules_.finish(next) || is_won(next);
}

bool SketchStrategy::answers_every_move(const Sketch& sketch) const {
  for (Sketch next = sketch; next.heap-- > 0;) {
    if (!is_won(next)) return false;
  }
  for (std::size_t row = 0; row < sketch.rows.size(); ++row) {
    const Row& own = sketch.rows[row];
    if (is_gaps(own)) {
      if (!answers_gap_moves(sketch, row)) return false;
      continue;
    }
    for (const Cut& cut : cuts_of(own)) {
      const bool is_halved = copying_ && own.length.open && own.kind == 'w' && cut.side == 0;
      const int twins = is_halved ? kNearTwins : 0;
      for (const bool back : {false, true}) {
        Sketch next = sketch;
        const bool is_legal =
            rules_.mark(next, row, part(cut.near, twins), back, part(cut.far, twins)) &&
            rules_.finish(next);
        if (is_legal && !is_won(next) && !copy_wins(sketch, row, cut, back)) return false;
      }
    }
  }
  return true;
}

/// Whether a sketch is won both where an open row has its least length and where it is longer.
bool SketchStrategy::wins_either_way(const Sketch& sketch, std::size_t row) const {
  const Row& asked = sketch.rows[row];
  Sketch shortest = sketch;
  Sketch longer = sketch;
  for (std::size_t i = 0; i < sketch.rows.size(); ++i) {
    if (i != row && (asked.twin == 0 || sketch.rows[i].twin != asked.twin)) continue;
    shortest.rows[i].length.open = false;
    longer.rows[i].length.least += 2;
  }
  return asked.length.open && rules_.finish(shortest) && is_won(shortest) && is_won(longer);
}

bool SketchStrategy::reply_wins(const Sketch& sketch, const Json& reply) const {
  const auto& verb = reply.at(0).get_ref<const std::string&>();
  const auto row =
      static_cast<std::size_t>(number_in(reply.at(1), 0, kLongestRow, "the row of a reply"));
  const int number = number_in(reply.at(2), 0, kLongestRow, "the number in a reply");
  const bool back = number_in(reply.at(3), 0, 1, "the way of a reply") == 1;
  Sketch next = sketch;
  if (verb == "lower") return std::exchange(next.heap, number) > number && is_lost(next);
  if (row >= sketch.rows.size()) return false;
  const Row own = sketch.rows[row];
  if (verb == "ask") return wins_either_way(sketch, row);
  if (verb == "against") {
    if (own.kind != 'k') return false;
    rules_.mark_against(next, row);
    return rules_.finish(next) && is_lost(next);
  }
  const bool fits = verb == "along"    ? is_gaps(own) && number == 0
                    : verb == "middle" ? own.kind == 'w' && own.length.least % 2 == 1
                                       : (verb == "near" || verb == "far") && !is_gaps(own);
  if (!fits || number >= own.length.least) return false;
  std::set<Length> tried;
  for (const int edges : rules_.lengths_to_try(own.length)) {
    const int left = verb == "middle" ? edges / 2 : edges - 1 - number;
    const Length rest = own.length.open || is_gaps(own) ? rules_.blur(left) : Length{left};
    if (!tried.insert(rest).second) continue;
    next = sketch;
    if (verb == "along") next.rows[row] = {left >= 3 ? own.kind : 'g', own.place, rest};
    const bool is_marked =
        verb == "along" ||
        (verb == "middle"
             ? rules_.mark(next, row, part(rest, kNearTwins), back, part(rest, kNearTwins))
         : verb == "near" ? rules_.mark(next, row, part({number}), back, part(rest))
                          : rules_.mark(next, row, part(rest), back, part({number})));
    if (!is_marked || !rules_.finish(next) || !is_lost(next)) return false;
  }
  return true;
}

}  // namespace cycles::detail::referee
