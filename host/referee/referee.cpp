// Reads the family of a certificate, and hands the proof to the check of its kind.
#include "referee/referee.hpp"

#include <fmt/ranges.h>

#include <set>

#include "runtime/parallel.hpp"

namespace cycles::detail::referee {
namespace {

constexpr int kMostPaths = 64;
constexpr int kMostEdges = 200;

Round read_round(const Json& cell, const std::vector<Path>& paths) {
  Round round;
  const auto count = static_cast<int>(paths.size());
  for (const Json& step : cell) {
    const int number = number_in(step, -count, count, "a thread of a cell");
    if (number == 0) throw InputError("the threads of a cell are numbered from 1");
    round.emplace_back(std::abs(number) - 1, number < 0);
  }
  std::set<std::size_t> corners;
  std::set<std::size_t> sides;
  for (std::size_t i = 0; i < round.size(); ++i) {
    const auto [path, backward] = round[i];
    const auto [next, next_backward] = round[(i + 1) % round.size()];
    const std::size_t corner = backward ? paths[path].start : paths[path].end;
    if (corner != (next_backward ? paths[next].end : paths[next].start) ||
        !corners.insert(corner).second || !sides.insert(path).second)
      throw InputError("a cell is no cycle of threads");
  }
  if (round.empty()) throw InputError("a cell has no thread");
  return round;
}

std::string frame_in_words(const Json& certificate, const Boards& boards) {
  std::vector<std::string> parts;
  std::map<std::string, std::size_t> named;
  const auto name = [&](std::size_t vertex) -> std::string {
    if (boards.degrees[vertex] == 1) return "a free leaf";
    const Json& own = certificate.at("names").at(vertex);
    const std::string word = own;
    if (named.emplace(word, vertex).first->second != vertex)
      throw InputError("two vertices have the name " + detail::quoted(word));
    // Quotes keep a name from reading as a part of the theorem.
    const bool is_plain = !word.empty() && std::ranges::all_of(word, [](unsigned char c) {
      return std::isalnum(c) != 0 || c == '_';
    });
    return (boards.free[vertex] ? "a free vertex " : "") + (is_plain ? word : own.dump());
  };
  for (const auto& [start, end, letter, plus] : boards.paths) {
    const std::string length = letter.empty() ? std::to_string(plus)
                               : plus == 0    ? letter
                                              : fmt::format("{}{:+}", letter, plus);
    parts.push_back(fmt::format("path {}, of length {}, from {} to {}", parts.size() + 1, length,
                                name(start), name(end)));
  }
  for (std::size_t i = 0; i < boards.rounds.size(); i += 2) {
    std::vector<std::size_t> numbers;
    for (const auto& [path, backward] : boards.rounds[i]) numbers.push_back(path + 1);
    parts.push_back(fmt::format("a cell of path {}", fmt::join(numbers, " and ")));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

void refuse(const std::string& reason) { throw Refused("the proof fails: " + reason); }

int number_in(const Json& value, int least, int most, std::string_view what) {
  if (!value.is_number_integer() || value.get<double>() < least || value.get<double>() > most)
    throw InputError(fmt::format("{} must be a whole number from {} to {}", what, least, most));
  return value.get<int>();
}

Boards::Boards(const Json& certificate)
    : by_twos(certificate.at("by_twos")), free(certificate.at("free").get<std::vector<bool>>()) {
  for (const auto& [letter, value] : certificate.at("least").items()) {
    if (letter.size() != 1 || letter[0] < 'a' || letter[0] > 'z')
      throw InputError(detail::quoted(letter) + " is no letter");
    least[letter] = number_in(value, 0, kMostEdges, "the least value of a letter");
  }
  if (certificate.at("threads").size() > kMostPaths || certificate.at("cells").size() > kMostPaths)
    throw LimitError(
        fmt::format("a certificate has at most {} threads, and as many cells", kMostPaths));
  degrees.resize(free.size());
  for (const Json& thread : certificate.at("threads")) {
    const auto end = [&](std::size_t i) {
      const auto vertex = static_cast<std::size_t>(number_in(
          thread.at("ends").at(i), 0, static_cast<int>(free.size()) - 1, "the end of a thread"));
      ++degrees[vertex];
      return vertex;
    };
    paths.push_back(
        {end(0), end(1), thread.at("letter"),
         number_in(thread.at("plus"), -kMostEdges, kMostEdges, "the length of a thread")});
    if (!paths.back().letter.empty() && !least.contains(paths.back().letter))
      throw InputError("the letter " + detail::quoted(paths.back().letter) + " has no least value");
  }
  for (std::size_t vertex = 0; vertex < free.size(); ++vertex) {
    if (degrees[vertex] < (free[vertex] ? 1 : 2))
      throw InputError("each vertex has two threads, or is free and has one");
  }
  for (const Json& cell : certificate.at("cells")) {
    Round round = rounds.emplace_back(read_round(cell, paths));
    for (auto& [path, backward] : round) backward = !backward;
    rounds.push_back(std::move(round));
  }
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Path& path = paths[i];
    const bool may_vanish = (free[path.start] || free[path.end]) && !is_on_a_cell(i);
    if (path.length(least) < (path.start == path.end ? 3 : may_vanish ? 0 : 1))
      refuse(fmt::format("path {} is too short at the least value of its letter", i + 1));
  }
}

bool Boards::is_on_a_cell(std::size_t path) const {
  return std::ranges::any_of(rounds, [&](const Round& round) {
    return std::ranges::count(round, path, &Round::value_type::first) > 0;
  });
}

bool Boards::is_board(const Values& values) const {
  std::set<std::pair<std::size_t, std::size_t>> single_edges;
  return std::ranges::all_of(paths, [&](const Path& path) {
    return path.length(values) != 1 ||
           single_edges.insert(std::minmax(path.start, path.end)).second;
  });
}

Theorem check(const Json& certificate, Context& context) {
  const std::string kind = certificate.at("certificate");
  if (certificate.at("form") != kForm || (kind != "nimbers" && kind != "winners"))
    throw InputError("this certificate is of a kind or form that is unknown; use a newer cycles");
  const Boards boards(certificate);
  Theorem theorem;
  theorem.family = certificate.at("family");
  theorem.least = {boards.least.begin(), boards.least.end()};
  theorem.by_twos = boards.by_twos;
  theorem.frame = frame_in_words(certificate, boards);
  with_threads(context.options.threads, [&] {
    (kind == "nimbers" ? check_nimbers : check_winners)(certificate, boards, theorem, context);
  });
  return theorem;
}

}  // namespace cycles::detail::referee
