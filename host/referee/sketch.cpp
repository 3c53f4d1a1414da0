#include "referee/sketch.hpp"

namespace cycles::detail::referee {
namespace {

constexpr u32 bit(std::size_t index) { return u32{1} << index; }
constexpr bool is_one_of(char kind, std::string_view kinds) {
  return std::ranges::find(kinds, kind) != kinds.end();
}

/// A row that is over is left as this until finish() removes it.
constexpr Row kGone{'h', 0, {}, 0};

/// Whether the arrow at the far end of a row points back along the row.
bool ends_against(const Sketch& sketch, const Row& row) {
  if (row.kind == 's') return (sketch.backward & bit(row.place)) != 0;
  if (row.kind == 'e') return (sketch.forward & bit(row.place)) != 0;
  return row.kind == 'i';
}

std::size_t read_number(std::string_view digits, std::size_t below) {
  const std::size_t number = parse_count(digits).value_or(below);
  if (number >= below)
    throw InputError(fmt::format("{} is no number below {}", detail::quoted(digits), below));
  return number;
}

std::string one_way_code(const Sketch& sketch, bool reversed) {
  boost::container::small_vector<std::array<u8, 6>, 16> words;
  const auto name = [&](const Row& row) {
    const char other = row.kind == 'o' ? 'i' : row.kind == 'i' ? 'o' : row.kind;
    return std::pair(static_cast<u8>(reversed ? other : row.kind), static_cast<u8>(row.place));
  };
  for (const Row& row : sketch.rows) {
    std::pair<u8, u8> twin;
    for (const Row& other : sketch.rows) {
      if (row.twin != 0 && other.twin == row.twin && &other != &row) twin = name(other);
    }
    words.push_back({name(row).first, name(row).second, twin.first, twin.second,
                     static_cast<u8>(row.length.least), u8{row.length.open}});
  }
  std::ranges::sort(words);
  const auto heap = static_cast<u32>(sketch.heap);
  const std::array sets =
      reversed ? std::array{heap, sketch.in, sketch.out, sketch.backward, sketch.forward}
               : std::array{heap, sketch.out, sketch.in, sketch.forward, sketch.backward};
  std::string code;
  code.reserve(sizeof sets + sizeof words[0] * words.size());
  code.append(reinterpret_cast<const char*>(sets.data()), sizeof sets);
  for (const auto& word : words)
    code.append(reinterpret_cast<const char*>(word.data()), word.size());
  return code;
}

}  // namespace

Length read_length(std::string_view text) {
  const bool open = text.ends_with('+');
  return {static_cast<int>(read_number(text.substr(0, text.size() - (open ? 1 : 0)), kLongestRow)),
          open};
}

Sketch read_sketch(std::string_view text, const Boards& boards) {
  Sketch sketch;
  for (const std::string_view word : pieces_of(text, " ")) {
    const char letter = word[0];
    if (letter == 'N') {
      sketch.heap = static_cast<int>(read_number(word.substr(1), 256));
    } else if (is_one_of(letter, "OI")) {
      (letter == 'O' ? sketch.out : sketch.in) |=
          bit(read_number(word.substr(1), boards.free.size()));
    } else if (is_one_of(letter, "FB")) {
      (letter == 'F' ? sketch.forward : sketch.backward) |=
          bit(read_number(word.substr(1), boards.paths.size()));
    } else {
      const std::vector<std::string_view> parts = split_at(word, "=:");
      if (parts.size() != 2 && parts.size() != 3)
        throw InputError(detail::quoted(word) + " is no row");
      const int twin = parts.size() == 3 ? static_cast<int>(sketch.rows.size()) + 1 : 0;
      for (const std::string_view name : std::span(parts).first(parts.size() - 1)) {
        if (name.empty() || !is_one_of(name[0], "wsegkoih") ||
            sketch.rows.size() > 3 * boards.paths.size())
          throw InputError(detail::quoted(word) + " is no row of these boards");
        const std::size_t places =
            is_one_of(name[0], "oi") ? boards.free.size() : boards.paths.size();
        sketch.rows.push_back(
            {name[0], read_number(name.substr(1), places), read_length(parts.back()), twin});
      }
    }
  }
  return sketch;
}

std::string code_of(const Sketch& sketch) {
  return std::min(one_way_code(sketch, false), one_way_code(sketch, true));
}

Length SketchRules::blur(int edges) const {
  return edges < threshold_ ? Length{edges, false}
                            : Length{threshold_ + (edges - threshold_) % 2, true};
}

std::vector<int> SketchRules::lengths_to_try(Length length) const {
  std::vector<int> all;
  const int most = length.least + (length.open ? 3 * threshold_ + 5 : 0);
  for (int edges = length.least; edges <= most; edges += 2) all.push_back(edges);
  return all;
}

/// The path is of no more use to a cell, so each gap is a game apart and is worth its parity.
void SketchRules::give_up(Sketch& sketch, std::size_t path) const {
  for (Row& row : sketch.rows) {
    if (row.place != path) continue;
    if (is_one_of(row.kind, "gk")) {
      sketch.heap ^= row.length.least % 2;
      row = kGone;
    } else if (is_one_of(row.kind, "se")) {
      const std::size_t vertex =
          row.kind == 's' ? boards_.paths[path].start : boards_.paths[path].end;
      row = {ends_against(sketch, row) ? 'i' : 'o', vertex, row.length, row.twin};
    }
  }
  sketch.forward &= ~bit(path);
  sketch.backward &= ~bit(path);
}

bool SketchRules::mark(Sketch& sketch, std::size_t row, const Row& near, bool back,
                       const Row& far) const {
  const Row old = sketch.rows[row];
  sketch.rows[row] = {old.kind, old.place, near.length, near.twin};
  if (old.kind == 'w') {
    sketch.rows[row].kind = 's';
    sketch.rows.push_back({'e', old.place, far.length, far.twin});
    (back ? sketch.backward : sketch.forward) |= bit(old.place);
    return true;
  }
  const bool opposes = back != ends_against(sketch, old);
  if (opposes && far.length.least == 0) return false;
  if (is_one_of(old.kind, "se") && !opposes) {
    Row gaps{far.length.least >= 3 ? 'k' : 'g', old.place, far.length};
    for (Row& other : sketch.rows) {
      if (other.place != old.place || !is_one_of(other.kind, "gk")) continue;
      gaps.kind = other.kind == 'k' ? 'k' : gaps.kind;
      gaps.length.least += std::exchange(other, kGone).length.least;
    }
    gaps.length = blur(gaps.length.least);
    sketch.rows.push_back(gaps);
    return true;
  }
  if (is_one_of(old.kind, "se")) give_up(sketch, old.place);
  if (old.kind != 'h') sketch.rows[row].kind = back ? 'i' : 'o';
  sketch.heap ^= (far.length.least + (opposes ? 1 : 0)) % 2;
  return true;
}

void SketchRules::mark_against(Sketch& sketch, std::size_t row) const {
  give_up(sketch, sketch.rows[row].place);
  sketch.heap ^= 1;
}

bool SketchRules::check_cells(Sketch& sketch) const {
  u32 whole = 0;
  std::array<int, 32> unmarked{};
  for (const Row& row : sketch.rows) {
    if (row.kind == 'w') whole |= bit(row.place);
    if (is_one_of(row.kind, "wsegk")) unmarked.at(row.place) += row.length.least;
  }
  u32 of_use = 0;
  for (const Round& round : boards_.rounds) {
    bool is_possible = true;
    int left = 0;
    u32 paths = 0;
    for (const auto& [path, back] : round) {
      is_possible =
          is_possible && ((whole | (back ? sketch.backward : sketch.forward)) & bit(path)) != 0;
      left += unmarked.at(path);
      paths |= bit(path);
    }
    if (is_possible && left < 2) return false;
    if (is_possible) of_use |= paths;
  }
  for (std::size_t path = 0; path < boards_.paths.size(); ++path) {
    if (((sketch.forward | sketch.backward) & ~of_use & bit(path)) != 0) give_up(sketch, path);
  }
  return true;
}

bool SketchRules::check_vertices(Sketch& sketch) const {
  u32 with_unmarked_edge = 0;
  for (const Row& row : sketch.rows) {
    u32 vertices = is_one_of(row.kind, "oi") ? bit(row.place) : 0;
    if (is_one_of(row.kind, "ws")) vertices |= bit(boards_.paths[row.place].start);
    if (is_one_of(row.kind, "we")) vertices |= bit(boards_.paths[row.place].end);
    if (row.length.least > 0) {
      with_unmarked_edge |= vertices;
    } else {
      (ends_against(sketch, row) ? sketch.in : sketch.out) |= vertices;
    }
  }
  return ((sketch.out ^ sketch.in) & ~with_unmarked_edge) == 0;
}

bool SketchRules::finish(Sketch& sketch) const {
  if (!check_cells(sketch) || !check_vertices(sketch)) return false;
  for (Row& row : sketch.rows) {
    // A row between a free vertex and an arrow is a Nim heap of its length.
    if (is_one_of(row.kind, "oi") && (sketch.out & sketch.in & bit(row.place)) != 0)
      row = {'h', 0, row.length, row.twin};
    if (row.kind == 'h' && !row.length.open) sketch.heap ^= std::exchange(row, kGone).length.least;
  }
  for (Row& row : sketch.rows) {
    Row* twin = nullptr;
    for (Row& other : sketch.rows)
      twin = row.twin != 0 && other.twin == row.twin && &other != &row ? &other : twin;
    if (twin == nullptr || !row.length.open) row.twin = 0;
    if (row.twin != 0 && row.kind == 'h' && twin->kind == 'h') row = *twin = kGone;
  }
  const auto is_over = [](const Row& row) { return row.length.least == 0; };
  sketch.rows.erase(std::ranges::remove_if(sketch.rows, is_over).begin(), sketch.rows.end());
  return true;
}

}  // namespace cycles::detail::referee
