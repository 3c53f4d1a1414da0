#include "gadgets/reduction.hpp"

#include <cmath>

namespace cycles::detail {
namespace {

using Edges = std::vector<u32>;  // Of a SectionView, in rising order.

constexpr u32 kNoJoint = ~u32{0};
constexpr std::size_t kMostBranchesMixed = 6;
constexpr std::size_t kMostNeighbours = 6;

/// The pieces that hang by one or two joints of a section, and share no cell with the rest.
class Candidates {
 public:
  explicit Candidates(const SectionView& view) : view_(view) {}

  /// Lists them with the smallest first.
  std::vector<Edges> all() && {
    for (u32 tie = 0; tie < view_.ties.size(); ++tie) {
      if (!is_joint(tie)) continue;
      add_unions(tie, kNoJoint);
      for (const u32 other : joints_near(tie)) {
        if (other > tie) add_unions(tie, other);
      }
    }
    std::ranges::stable_sort(found_, {}, &Edges::size);
    return std::move(found_);
  }

 private:
  /// A lone edge at a terminal fills its port for good, so a heap has two or more edges there.
  [[nodiscard]] bool is_joint(u32 tie) const {
    return view_.ties[tie]->kind == PatternKind::vertex && view_.edges_in[tie].size() > 2;
  }

  [[nodiscard]] std::vector<u32> joints_near(u32 joint) const {
    std::vector<u32> near;
    if (view_.edges_in[joint].size() > kMaxGadgetEdges) return near;
    std::ignore = view_.flood(view_.edges_in[joint], 2 * kMaxGadgetEdges, [&](u32 tie) {
      if (tie != joint && is_joint(tie) && near.size() < kMostNeighbours) near.push_back(tie);
      return near.size() < kMostNeighbours;
    });
    return near;
  }

  [[nodiscard]] std::size_t edges_at(u32 tie, const Edges& piece) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        piece, [&](u32 edge) { return std::ranges::binary_search(view_.ties_on[edge], tie); }));
  }

  /// The small pieces that the section falls into when it is cut at both joints, and that meet
  /// both.
  [[nodiscard]] std::vector<Edges> branches(u32 joint, u32 other) const {
    std::vector<Edges> small;
    std::set<u32> met;
    for (const u32 first : view_.edges_in[joint]) {
      if (met.contains(first)) continue;
      Edges branch = view_.flood({first}, kMaxGadgetEdges,
                                 [&](u32 tie) { return tie != joint && tie != other; });
      for (const u32 edge : branch) {
        if (std::ranges::binary_search(view_.ties_on[edge], joint)) met.insert(edge);
      }
      if (branch.size() <= kMaxGadgetEdges && (other == kNoJoint || edges_at(other, branch) > 0))
        small.push_back(std::move(branch));
    }
    std::ranges::stable_sort(small, {}, &Edges::size);
    return small;
  }

  /// Adds each branch, each two of one size, and each two or three of the smallest.
  void add_unions(u32 joint, u32 other) {
    const std::vector<Edges> small = branches(joint, other);
    const auto add = [&](std::initializer_list<std::size_t> chosen) {
      Edges piece;
      for (const std::size_t i : chosen)
        piece.insert(piece.end(), small[i].begin(), small[i].end());
      std::ranges::sort(piece);
      const auto is_terminal = [&](u32 tie) {
        const std::size_t inside = edges_at(tie, piece);
        return inside >= 2 && inside < view_.edges_in[tie].size();
      };
      if (piece.size() <= kMaxGadgetEdges && is_terminal(joint) &&
          (other == kNoJoint || is_terminal(other)))
        found_.push_back(std::move(piece));
    };
    for (std::size_t i = 0; i < small.size(); ++i) {
      add({i});
      if (i >= kMostBranchesMixed && small[i - 1].size() == small[i].size()) add({i - 1, i});
      for (std::size_t j = 0; j < i && i < kMostBranchesMixed; ++j) {
        add({j, i});
        for (std::size_t k = 0; k < j; ++k) add({k, j, i});
      }
    }
  }

  const SectionView& view_;
  std::vector<Edges> found_;
};

class Reducer {
 public:
  Reducer(const Web& web, double work) : web_(web), work_left_(work) {}

  Reduction reduce() {
    Reduction found;
    std::vector<Section> waiting = SectionView(web_, web_.all()).components();
    while (!waiting.empty()) {
      const SectionView view(web_, std::move(waiting.back()));
      waiting.pop_back();
      const Heaps heaps = heaps_in(view, {});
      if (heaps.pieces.empty()) {
        found.sections.push_back(view.edges);
        continue;
      }
      for (const auto& [edges, size] : heaps.pieces)
        found.heaps.push_back({view.on_board(edges), size, neighbourhood(view, heaps, edges)});
      for (Section& section : SectionView(web_, view.on_board(heaps.others())).components())
        waiting.push_back(std::move(section));
    }
    return found;
  }

  struct Heaps {
    std::vector<std::pair<Edges, unsigned>> pieces;
    std::vector<bool> has_edge;
    std::vector<u32> edges_of_tie;  ///< How many of each tie's edges they have.

    [[nodiscard]] Edges others() const {
      Edges rest;
      for (u32 edge = 0; edge < has_edge.size(); ++edge) {
        if (!has_edge[edge]) rest.push_back(edge);
      }
      return rest;
    }
  };

  /// Heaps that share no edge with each other or with `kept`.
  Heaps heaps_in(const SectionView& view, const Section& kept) {
    constexpr double kWorkForAnEdge = 10;
    Heaps heaps{{}, std::vector<bool>(view.edges.size()), std::vector<u32>(view.ties.size())};
    if (work_left_ < 0) return heaps;
    work_left_ -= kWorkForAnEdge * static_cast<double>(view.edges.size());
    const auto is_taken = [&](u32 edge) {
      return heaps.has_edge[edge] || std::ranges::binary_search(kept, view.edges[edge]);
    };
    for (Edges& piece : Candidates(view).all()) {
      if (std::ranges::any_of(piece, is_taken)) continue;
      const std::optional<unsigned> size = heap_size(view.rules_of(piece));
      if (!size) continue;
      for (const u32 edge : piece) {
        heaps.has_edge[edge] = true;
        for (const u32 tie : view.ties_on[edge]) ++heaps.edges_of_tie[tie];
      }
      heaps.pieces.emplace_back(std::move(piece), *size);
    }
    return heaps;
  }

 private:
  std::optional<unsigned> heap_size(const GadgetRules& rules) {
    constexpr double kMostWorkForOne = 200'000;
    const auto [known, is_new] = sizes_.try_emplace(rules);
    if (!is_new) return known->second;
    const double allowed = std::min(std::max(work_left_, 0.0) / 2, kMostWorkForOne);
    double left = allowed;
    if (const auto classes = classes_within(rules, left)) known->second = heap_of(*classes);
    work_left_ -= allowed - std::max(left, 0.0);
    return known->second;
  }

  /// The edges that stay tied to `own` when the heaps, but for `own`, are taken out.
  static Section tied_to(const SectionView& view, const Heaps& heaps, const Edges& own) {
    std::map<u32, u32> own_share;
    for (const u32 edge : own) {
      for (const u32 tie : view.ties_on[edge]) own_share[tie] += heaps.has_edge[edge] ? 1 : 0;
    }
    return view.on_board(view.flood(own, view.edges.size(), [&](u32 tie) {
      const auto share = own_share.find(tie);
      return heaps.edges_of_tie[tie] == (share == own_share.end() ? 0 : share->second);
    }));
  }

  Section neighbourhood(const SectionView& whole, const Heaps& heaps, const Edges& gadget) {
    const Section kept = whole.on_board(gadget);
    for (Section near = tied_to(whole, heaps, gadget);;) {
      const SectionView view(web_, std::move(near));
      const Heaps more = heaps_in(view, kept);
      if (more.pieces.empty()) return view.edges;
      Edges own;
      for (const EdgeId edge : kept)
        own.push_back(
            static_cast<u32>(std::ranges::lower_bound(view.edges, edge) - view.edges.begin()));
      near = tied_to(view, more, own);
    }
  }

  const Web& web_;
  double work_left_;
  std::map<GadgetRules, std::optional<unsigned>> sizes_;
};

}  // namespace

Reduction reduce(const Web& web, double work) { return Reducer(web, work).reduce(); }

bool is_reducible(const Board& board, std::span<const VertexId> terminals) {
  // An edge to a free vertex stands for the rest of the board at each terminal.
  Board wider = board;
  Section outside;
  for (const VertexId terminal : terminals) {
    std::string name = "outside";
    while (wider.find_vertex(name)) name += '\'';
    const VertexId end = wider.add_vertex(name);
    wider.set_free(end);
    outside.push_back(wider.add_edge(terminal, end));
  }
  const Position position(std::move(wider));
  const Web web(position, compile_rules(position));
  const SectionView view(web, web.all());
  const auto is_smaller = [&](const auto& heap) {
    return heap.first.size() + outside.size() < view.edges.size();
  };
  return view.components().size() > 1 ||
         std::ranges::any_of(Reducer(web, HUGE_VAL).heaps_in(view, outside).pieces, is_smaller);
}

}  // namespace cycles::detail
