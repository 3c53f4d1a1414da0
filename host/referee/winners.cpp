// Checks that each case starts inside a strategy for its winner, and that no board is in no case.
#include <fmt/ranges.h>

#include <deque>

#include "base/sweep.hpp"
#include "referee/strategy.hpp"

namespace cycles::detail::referee {
namespace {

using Case = std::map<std::string, Length>;

Values least_of(const Case& lengths) {
  Values values;
  for (const auto& [letter, length] : lengths) values[letter] = length.least;
  return values;
}

Case read_case(const Json& entry, const Boards& boards) {
  Case lengths;
  for (const auto& [letter, least] : boards.least) {
    lengths[letter] = read_length(entry.at("letters").at(letter).get_ref<const std::string&>());
    const int beyond = lengths[letter].least - least;
    if (beyond < 0 || (beyond % 2 != 0 && boards.by_twos.find(letter) != std::string::npos))
      refuse("a case has a value of " + letter + " that the theorem is not about");
  }
  return lengths;
}

TheoremCase in_words(const Case& lengths, const Json& slots) {
  TheoremCase words;
  Letters values;
  for (const auto& [letter, length] : lengths) {
    words.letters[letter] = std::to_string(length.least) + (length.open ? "+" : "");
    values.emplace_back(letter[0], length.least);
  }
  for (const std::string slot : slots) {
    const bool open = std::ranges::any_of(lengths, [&](const auto& entry) {
      return entry.second.open && slot.find(entry.first) != std::string::npos;
    });
    words.lengths.push_back(std::to_string(evaluate_formula(slot, values)) + (open ? "+" : ""));
  }
  return words;
}

/// The empty boards of a case. The first two paths with one letter are twins if they are as long.
Sketch start_of(const Case& lengths, const Boards& boards, const SketchRules& rules) {
  const Values values = least_of(lengths);
  if (!boards.is_board(values)) refuse("a case starts with a board that is no simple graph");
  Sketch sketch;
  for (std::size_t vertex = 0; vertex < boards.free.size(); ++vertex)
    sketch.out |= boards.free[vertex] ? u32{1} << vertex : 0;
  std::map<std::string, std::vector<int>> seen;
  for (std::size_t i = 0; i < boards.paths.size(); ++i) {
    const Path& path = boards.paths[i];
    Row row{'w', i, {path.length(values), !path.letter.empty() && lengths.at(path.letter).open}};
    if (row.length.least >= kLongestRow || (row.length.open && row.length.least < kLeastOpen))
      refuse("a case has a path that is too short to be open, or too long");
    std::vector<int>& earlier = seen[path.letter];
    if (row.length.open && earlier.size() < 2 && (earlier.empty() || earlier[0] == path.plus)) {
      earlier.push_back(path.plus);
      row.twin = static_cast<unsigned char>(path.letter[0]);
    }
    if (row.length.least == 0) sketch.out |= u32{1} << path.start | u32{1} << path.end;
    if (row.length.least > 0) sketch.rows.push_back(row);
  }
  sketch.in = sketch.out;
  if (!rules.finish(sketch)) refuse("a case starts with an illegal position");
  return sketch;
}

bool wins_by_strategy(const Case& lengths, Player winner, const Boards& boards,
                      const SketchStrategy& strategy) {
  const Sketch start = start_of(lengths, boards, strategy.rules());
  Sketch wider = start;
  for (Row& row : wider.rows) {
    const Length blurred = strategy.rules().blur(row.length.least);
    if (row.length.open && blurred.open) row.length = blurred;
  }
  return winner == Player::first ? strategy.is_won(start) || strategy.is_won(wider)
                                 : strategy.is_lost(start) || strategy.is_lost(wider);
}

/// The nimbers along one leg, when the other letters are fixed.
struct Leg {
  Leg(const Json& proof, Boards boards, Context& context) {
    for (const auto& [letter, text] : proof.at("fixed").items()) {
      const int value = read_length(text.get_ref<const std::string&>()).least;
      if (!boards.least.contains(letter) || value < boards.least.at(letter))
        refuse("a leg fixes a value that the theorem is not about");
      fixed[letter] = {value, false};
      boards.least.erase(letter);
      for (Path& path : boards.paths) {
        if (path.letter == letter) path = {path.start, path.end, "", path.plus + value};
      }
    }
    check_nimbers(proof, boards, theorem, context);
    least = boards.least;
  }

  [[nodiscard]] bool proves(Case lengths, Player winner) const {
    const auto& [letter, first] = *least.begin();
    const Length own = lengths.extract(letter).mapped();
    const NimberPeriod& law = theorem.nimbers.value();
    if (lengths != fixed || own.least < first) return false;
    // After two more rounds of an even period, each nimber is as before, or larger and above 0.
    const auto last = static_cast<u64>(own.least) + (own.open ? law.from + 4 * law.period : 0);
    for (auto n = static_cast<u64>(own.least); n <= last; n += 2) {
      if ((law.at(n) == 0) != (winner == Player::second)) return false;
    }
    return true;
  }

  Case fixed;
  Values least;
  Theorem theorem;
};

/// Tries every value of each letter in turn, up to where the cases and the boards only repeat.
void check_cover(const std::vector<const Case*>& cases, const Boards& boards, Values& values,
                 Values::iterator letter, Context& context) {
  context.poll();
  if (letter == values.end()) {
    if (!cases.empty() || !boards.is_board(values)) return;
    std::vector<std::string> words;
    for (const auto& [name, value] : values) words.push_back(fmt::format("{} = {}", name, value));
    refuse(fmt::format("no case has {}", fmt::join(words, ", ")));
  }
  int settled = boards.least.at(letter->first);
  for (const Case* own : cases) settled = std::max(settled, own->at(letter->first).least + 1);
  for (const Path& path : boards.paths) {
    if (path.letter == letter->first) settled = std::max(settled, kLeastOpen - path.plus);
  }
  const int step = boards.by_twos.find(letter->first) == std::string::npos ? 1 : 2;
  for (int value = boards.least.at(letter->first); value <= settled + 1; value += step) {
    std::vector<const Case*> left = cases;
    std::erase_if(left, [&](const Case* own) {
      const auto [least, open] = own->at(letter->first);
      return open ? value < least || (value - least) % 2 != 0 : value != least;
    });
    letter->second = value;
    check_cover(left, boards, values, std::next(letter), context);
  }
}

}  // namespace

void check_winners(const Json& certificate, const Boards& boards, Theorem& theorem,
                   Context& context) {
  constexpr std::size_t kMostThreads = 16;
  if (boards.paths.size() > kMostThreads || boards.least.size() > boards.paths.size())
    throw LimitError(fmt::format(
        "a proof of the winner has at most {} threads, and no more letters", kMostThreads));
  std::deque<SketchStrategy> strategies;
  for (const Json& strategy : certificate.at("strategies"))
    theorem.states += strategies.emplace_back(strategy, boards, context).size();

  std::vector<Leg> legs;
  for (const Json& leg : certificate.at("legs")) legs.emplace_back(leg, boards, context);
  theorem.legs = legs.size();

  std::deque<Case> all;
  bool keeps_parity = true;
  for (const Json& entry : certificate.at("cases")) {
    const Case& lengths = all.emplace_back(read_case(entry, boards));
    TheoremCase& words = theorem.cases.emplace_back(in_words(lengths, certificate.at("slots")));
    const auto winner = entry.at("winner").get<Player>();
    const auto index = [&](const char* key, std::size_t count) {
      return static_cast<std::size_t>(
          number_in(entry.at(key), 0, static_cast<int>(count) - 1, key));
    };
    if (entry.contains("leg")
            ? !legs[index("leg", legs.size())].proves(lengths, winner)
            : !wins_by_strategy(lengths, winner, boards,
                                strategies[index("strategy", strategies.size())])) {
      refuse(fmt::format("nothing in it wins {} for the {} player", fmt::join(words.lengths, ","),
                         name_of(winner)));
    }
    words.winner = winner;
    int edges = 0;
    for (const Path& path : boards.paths) edges += path.length(least_of(lengths));
    keeps_parity = keeps_parity && (edges % 2 == 1) == (winner == Player::first);
  }
  for (const Json& entry : certificate.at("unproved"))
    theorem.unproved.push_back(
        in_words(all.emplace_back(read_case(entry, boards)), certificate.at("slots")));

  std::vector<const Case*> cases;
  for (const Case& own : all) cases.push_back(&own);
  Values values = boards.least;
  check_cover(cases, boards, values, values.begin(), context);
  theorem.proved = theorem.unproved.empty() && !theorem.cases.empty();
  if (theorem.proved || !keeps_parity) theorem.keeps_parity = keeps_parity;
}

}  // namespace cycles::detail::referee
