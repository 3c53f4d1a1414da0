// Edges are drawn one by one, keeping the drawing connected. An edge to a new vertex may leave by
// any corner; one between old vertices joins any two of their corners that lie in one face.
#include "board/plane/games.hpp"

#include <limits>

#include "base/random.hpp"

namespace cycles::detail {
namespace {

using Dart = std::uint32_t;
constexpr Dart kNone = std::numeric_limits<Dart>::max();

/// The tails of the darts, in an order that closes cycles early, so that dead ends show early.
std::vector<VertexId> dart_tails(const Graph& graph) {
  std::vector<VertexId> tails;
  std::vector<bool> drawn(graph.size());
  std::vector<std::size_t> pull(graph.size());
  const auto start =
      std::ranges::find_if(graph, [](const auto& around) { return !around.empty(); });
  for (auto vertex = static_cast<VertexId>(start - graph.begin()); vertex < graph.size();) {
    drawn[vertex] = true;
    pull[vertex] = 0;
    auto next = static_cast<VertexId>(graph.size());
    for (const VertexId other : graph[vertex]) {
      if (drawn[other]) {
        tails.insert(tails.end(), {other, vertex});
        continue;
      }
      ++pull[other];
      if (graph[vertex].size() == 2) next = other;  // A thread is drawn to its end.
    }
    const auto most = std::ranges::max_element(pull);
    vertex = next < graph.size() || *most == 0 ? next : static_cast<VertexId>(most - pull.begin());
  }
  return tails;
}

class Search {
 public:
  Search(const Graph& graph, std::uint64_t effort,
         const std::function<void(const RotationSystem&)>& visit)
      : graph_(graph),
        tails_(dart_tails(graph)),
        next_(tails_.size()),
        first_(graph.size(), kNone),
        rotation_(graph.size()),
        effort_(effort),
        visit_(visit) {}

  bool draw(Dart dart) {
    // A search that is not soon done is measured, so that a hopeless one ends at once.
    constexpr std::uint64_t kSoon = 4'000'000;
    constexpr double kErrorOfEstimate = 3;
    if (spent_ > kSoon && !std::exchange(is_measured_, true) &&
        Search(graph_, effort_, visit_).estimate() >
            kErrorOfEstimate * static_cast<double>(effort_))
      return false;
    if (spent_++ > effort_) return false;
    if (dart == tails_.size()) {
      report();
      return true;
    }
    return for_each_way(dart, [&](Dart corner, Dart other) {
      return with_edge(dart, corner, other, [&] { return draw(dart + 2); });
    });
  }

 private:
  static constexpr std::uint64_t kVisitCost = 16;  ///< For each dart.

  /// Knuth's estimate of the effort: the mean over random ways down the tree of the search.
  double estimate() {
    constexpr unsigned kProbes = 300;
    Random random;
    const auto probe = [&](const auto& self, Dart dart) -> double {
      if (dart == tails_.size()) return static_cast<double>(kVisitCost * tails_.size());
      std::vector<std::pair<Dart, Dart>> ways;
      for_each_way(dart, [&](Dart corner, Dart other) {
        ways.emplace_back(corner, other);
        return true;
      });
      if (ways.empty()) return 1;
      const auto [corner, other] = ways[random.below(ways.size())];
      return 1 + static_cast<double>(ways.size()) *
                     with_edge(dart, corner, other, [&] { return self(self, dart + 2); });
    };
    double sum = 0;
    for (unsigned i = 0; i < kProbes && spent_ < effort_ / kProbes; ++i) sum += probe(probe, 0);
    return sum / kProbes;
  }

  /// Calls `take` with the two corners of each way to draw the edge, until it returns false.
  template <class Take>
  bool for_each_way(Dart dart, Take take) {
    const VertexId head = tails_[dart + 1];
    const Dart first = first_[tails_[dart]];
    if (first == kNone) return take(kNone, kNone);
    Dart corner = first;
    do {
      if (first_[head] == kNone) {
        if (!take(corner, kNone)) return false;
        continue;
      }
      // A corner is named by the dart before it. The next corner of its face is across the next
      // dart.
      for (Dart other = next_[corner] ^ 1; other != corner; other = next_[other] ^ 1, ++spent_) {
        if (tails_[other] == head && !take(corner, other)) return false;
      }
    } while ((corner = next_[corner]) != first);
    return true;
  }

  template <class Work>
  auto with_edge(Dart dart, Dart corner, Dart other, Work work) -> decltype(work()) {
    insert(dart, corner);
    insert(dart + 1, other);
    const auto result = work();
    remove(dart + 1, other);
    remove(dart, corner);
    return result;
  }

  void insert(Dart dart, Dart after) {
    if (after == kNone) {
      first_[tails_[dart]] = next_[dart] = dart;
    } else {
      next_[dart] = std::exchange(next_[after], dart);
    }
  }

  void remove(Dart dart, Dart after) {
    if (after == kNone) {
      first_[tails_[dart]] = kNone;
    } else {
      next_[after] = next_[dart];
    }
  }

  void report() {
    for (VertexId vertex = 0; vertex < first_.size(); ++vertex) {
      rotation_[vertex].clear();
      for (Dart dart = first_[vertex]; dart != kNone;
           dart = next_[dart] == first_[vertex] ? kNone : next_[dart]) {
        rotation_[vertex].push_back(tails_[dart ^ 1]);
      }
    }
    spent_ += kVisitCost * tails_.size();
    visit_(rotation_);
  }

  const Graph& graph_;
  std::vector<VertexId> tails_;
  std::vector<Dart> next_;   ///< Round the tail.
  std::vector<Dart> first_;  ///< At each vertex.
  RotationSystem rotation_;
  std::uint64_t effort_;
  std::uint64_t spent_ = 0;
  bool is_measured_ = false;
  const std::function<void(const RotationSystem&)>& visit_;
};

}  // namespace

bool for_each_embedding(const Graph& graph, std::uint64_t effort,
                        const std::function<void(const RotationSystem&)>& visit) {
  return Search(graph, effort, visit).draw(0);
}

}  // namespace cycles::detail
