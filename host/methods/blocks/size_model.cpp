// The logarithm is a sum of weights: one for each vertex, cell and thread that the piece touches,
// and one for each of its edges at a shared vertex. The narrower the cut, the more markings merge,
// so the sum is then scaled by the cut's width.
//
// The weights are a least-squares fit to the true counts of some 8,000 pieces of family and random
// boards, among them the pieces that a search with earlier weights liked best. A guess is typically
// out by a factor of 1.25 on boards with many cells, and 1.6 on those with long threads.
#include "methods/blocks/size_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace cycles::detail {
namespace {

constexpr double kLogOfEmptyPiece = 1.70;
constexpr double kPerExposedEdge = 0.10;
/// The share of the sum that merging would save with no cut at all.
constexpr double kMostMerged = 0.92;
/// A shared cell, where a shared vertex is 1.
constexpr double kCellOpenness = 1.21;

double vertex_weight(unsigned inside, unsigned degree) {
  constexpr double kShared = 0.10;
  constexpr double kBranch = 0.29;
  return inside < degree ? kShared : degree > 2 ? kBranch : 0;
}

double cell_weight(unsigned inside, unsigned length, bool no_death) {
  constexpr std::array kSharedByEdgesInside{0.03, 0.09, 0.18};
  constexpr std::array kWholeByLengthFrom3{-0.14, 0.13, 0.46};
  constexpr double kForThreats = 0.25;
  if (inside < length) return kSharedByEdgesInside[std::min(inside, 3U) - 1];
  return kWholeByLengthFrom3[std::clamp(length, 3U, 5U) - 3] + (no_death ? 0 : kForThreats);
}

/// Along a thread, classes grow like a power of its length, which rises to about 3.
double thread_weight(unsigned inside, bool on_a_cell, bool has_free_end) {
  constexpr double kFirstEdge = 0.64;
  constexpr std::array kLengths{1.0, 3.0, 8.0};
  constexpr std::array kRisesOnACell{0.95, 2.14, 0.54};
  constexpr std::array kRisesElsewhere{1.28, 0.66, 1.48};
  constexpr double kOffCells = -0.04;
  constexpr double kFreeEnd = 0.01;
  double weight = kFirstEdge + (on_a_cell ? 0 : kOffCells) + (has_free_end ? kFreeEnd : 0);
  for (std::size_t i = 0; i < kLengths.size(); ++i) {
    const double rise = on_a_cell ? kRisesOnACell[i] : kRisesElsewhere[i];
    weight += rise * std::max(0.0, std::log(inside / kLengths[i]));
  }
  return weight;
}

template <class Weight>
std::vector<double> weights_up_to(EdgeSet edges, Weight weight) {
  std::vector<double> weights{0};
  for (unsigned inside = 1; inside <= count_bits(edges); ++inside)
    weights.push_back(weight(inside));
  return weights;
}

}  // namespace

SizeModel::SizeModel(const CompiledRules& rules, bool no_death) {
  // A vertex or a cell has two patterns at the start, and may have one later in play.
  std::map<std::pair<PatternKind, EdgeSet>, double> shares;
  for (const Pattern& pattern : rules.patterns) shares[{pattern.kind, edges_of(pattern)}] += 0.5;

  std::vector<EdgeSet> threads = single_edges(rules.edges());
  EdgeSet on_cells = 0;
  EdgeSet at_a_vertex = 0;
  EdgeSet at_two_vertices = 0;
  for (const auto& [pattern, share] : shares) {
    const auto [kind, edges] = pattern;
    const unsigned size = count_bits(edges);
    const bool is_cell = kind == PatternKind::cell;
    const auto weight = [&](unsigned inside) {
      return share * (is_cell ? cell_weight(inside, size, no_death) : vertex_weight(inside, size));
    };
    features_.push_back(
        {edges, weights_up_to(edges, weight), share * (is_cell ? kCellOpenness : 1), !is_cell});
    if (is_cell) {
      on_cells |= edges;
      continue;
    }
    at_two_vertices |= at_a_vertex & edges;
    at_a_vertex |= edges;
    if (size == 2) unite(threads, edges);
  }
  for (const EdgeSet thread : threads) {
    features_.push_back({thread, weights_up_to(thread, [&](unsigned inside) {
                           return thread_weight(inside, (thread & on_cells) != 0,
                                                !is_subset(thread, at_two_vertices));
                         })});
  }
}

double SizeModel::log_classes(EdgeSet piece) const {
  double sum = 0;
  double width = 0;
  EdgeSet exposed = 0;
  for (const Feature& feature : features_) {
    const EdgeSet inside = feature.edges & piece;
    if (inside == 0) continue;
    sum += feature.weights[count_bits(inside)];
    if (inside == feature.edges) continue;
    width += feature.openness;
    if (feature.exposes) exposed |= inside;
  }
  sum += kPerExposedEdge * count_bits(exposed);
  return kLogOfEmptyPiece + sum * (1 - kMostMerged / (1 + width));
}

// The last pieces are the largest, so this is a beam search backward, which takes edges away.
std::vector<EdgeId> SizeModel::gluing_order(EdgeSet piece) const {
  constexpr std::size_t kBeamWidth = 4;
  struct Path {
    double classes;  ///< Of its pieces together.
    EdgeSet left;
    std::size_t parent;
  };
  std::vector<std::vector<Path>> beams{{{0, piece, 0}}};
  while (beams.back().front().left != 0) {
    std::vector<Path> paths;
    for (std::size_t parent = 0; parent < beams.back().size(); ++parent) {
      const Path& from = beams.back()[parent];
      for (EdgeSet edges = from.left; edges != 0; edges = without_lowest(edges)) {
        const EdgeSet left = from.left ^ lowest(edges);
        paths.push_back({from.classes + std::exp(log_classes(left)), left, parent});
      }
    }
    std::ranges::stable_sort(paths, {}, &Path::classes);
    std::vector<Path>& beam = beams.emplace_back();
    for (const Path& path : paths) {
      if (std::ranges::find(beam, path.left, &Path::left) == beam.end()) beam.push_back(path);
      if (beam.size() == kBeamWidth) break;
    }
  }
  std::vector<EdgeId> order;
  for (std::size_t step = beams.size() - 1, at = 0; step > 0; --step) {
    const Path& path = beams[step][at];
    at = path.parent;
    order.push_back(lowest_index(beams[step - 1][at].left ^ path.left));
  }
  return order;
}

}  // namespace cycles::detail
