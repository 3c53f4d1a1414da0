// The logarithm is a sum of weights: one for each vertex, cell and thread that the piece touches,
// and one for each of its edges at a shared vertex. The narrower the cut, the more markings merge,
// so the sum is then scaled by the cut's width.
#include "methods/blocks/size_model.hpp"

#include <algorithm>
#include <cmath>

namespace cycles::detail {
namespace {

double cell_weight(const SizeWeights& w, unsigned inside, unsigned length, bool no_death) {
  if (inside < length) return w.shared_cell_by_edges_inside[std::min(inside, 3U) - 1];
  return w.whole_cell_by_length_from_2[std::clamp(length, 2U, 5U) - 2] + (no_death ? 0 : w.threats);
}

double thread_weight(const SizeWeights& w, unsigned inside, bool on_a_cell, bool has_free_end) {
  constexpr std::array kLengthsAtWhichThePowerRises{1.0, 3.0, 8.0};
  double weight = w.first_edge + (on_a_cell ? 0 : w.off_cells) + (has_free_end ? w.free_end : 0);
  for (std::size_t i = 0; const double length : kLengthsAtWhichThePowerRises)
    weight += (on_a_cell ? w.rises_on_a_cell : w.rises_elsewhere)[i++] *
              std::max(0.0, std::log(inside / length));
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

SizeModel::SizeModel(const CompiledRules& rules, bool no_death, const SizeWeights& w)
    : weights_(w) {
  std::map<std::pair<PatternKind, EdgeSet>, unsigned> counts;
  for (const Pattern& pattern : rules.patterns) ++counts[{pattern.kind, edges_of(pattern)}];

  std::vector<EdgeSet> threads = single_edges(rules.edges());
  EdgeSet on_cells = 0;
  EdgeSet at_a_vertex = 0;
  EdgeSet at_two_vertices = 0;
  for (const auto& [pattern, count] : counts) {
    const auto [kind, edges] = pattern;
    const unsigned size = count_bits(edges);
    const bool is_cell = kind == PatternKind::cell;
    const std::array share = count > 1 ? std::array{1.0, 1.0}
                             : is_cell ? w.lone_cell
                                       : w.lone_vertex;
    const auto weight = [&](unsigned inside) {
      if (is_cell) return share[0] * cell_weight(w, inside, size, no_death);
      return share[0] * (inside < size ? w.shared_vertex : size > 2 ? w.branch : 0);
    };
    features_.push_back({edges, weights_up_to(edges, weight),
                         share[1] * (is_cell ? w.cell_openness : 1), !is_cell});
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
                           return thread_weight(w, inside, (thread & on_cells) != 0,
                                                !is_subset(thread, at_two_vertices));
                         })});
  }
}

double SizeModel::log_classes(EdgeSet piece, bool on_the_way) const {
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
  sum += weights_.exposed_edge * count_bits(exposed);
  const double merged = on_the_way ? weights_.most_merged_on_the_way : weights_.most_merged;
  return weights_.empty_piece + sum * (1 - merged / (1 + width));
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
