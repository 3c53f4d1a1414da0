// A sample marks each edge at random. Each of its parts then counts for 1 over the chance of seeing
// that part, which is the chance of its own darts times that of the dead patterns around it.
//
// Random marks hardly ever leave a long gap, yet such parts are most of the states. So each thread
// is cut down to three edges, and a part counts once for every way to stretch it back.
#include "methods/parts/layout.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>

#include "base/random.hpp"
#include "methods/parts/game.hpp"

namespace cycles::detail {
namespace {

constexpr u32 kShort = 3;
/// The chances that an edge stays unmarked. Each suits parts of another size.
constexpr std::array kOpenChances{0.35, 0.5, 0.65, 0.85};

PartsLayout with_short_threads(const PartsLayout& layout) {
  PartsLayout cut;
  cut.rules = layout.rules;
  cut.rules.drop_blocked = false;
  std::vector<EdgeId> edge_after;
  EdgeId first = 0;
  for (const u32 edges : layout.thread_edges) {
    const u32 kept = std::min(edges, kShort);
    cut.thread_edges.push_back(kept);
    for (u32 i = 0; i < edges; ++i)
      edge_after.push_back(first + (i + 1 == edges ? kept - 1 : std::min(i, 1U)));
    first += kept;
  }
  cut.compiled.moves.resize(std::size_t{2} * first);
  cut.symmetries = trivial_group(cut.compiled.moves.size());
  const std::vector<bool> joints = joints_of(layout);
  for (Pattern pattern : layout.compiled.patterns) {
    if (is_at_joint(pattern, joints)) continue;
    for (Dart& dart : pattern.darts) dart = 2 * edge_after[edge_of(dart)] + dart % 2;
    pattern.darts.erase(std::ranges::unique(pattern.darts).begin(), pattern.darts.end());
    cut.compiled.patterns.push_back(std::move(pattern));
  }
  return cut;
}

/// Entry n: the ways to fill n edges between two marks, with gaps of one kind or of two.
std::vector<double> fillings(u32 edges, int kinds, bool sorted) {
  std::vector<double> ways(edges + 2);
  ways[0] = 1;
  if (sorted) {
    for (u32 size = 2; size < ways.size(); ++size) {
      for (int kind = 0; kind < (size == 2 ? 1 : kinds); ++kind) {
        for (u32 n = size; n < ways.size(); ++n) ways[n] += ways[n - size];
      }
    }
    for (u32 n = 1; n < ways.size(); ++n) ways[n] += ways[n - 1];
  } else {
    for (u32 n = 1; n < ways.size(); ++n) ways[n] = std::pow(kinds == 1 ? 2 : 2.3, n - 1);
  }
  ways.erase(ways.begin());
  return ways;
}

/// The ways to stretch a short thread back, by how many of its ends are unmarked.
struct Stretch {
  u32 first_bit;
  u32 edges;
  std::array<double, 3> split;  ///< With nothing between its end gaps.
  std::array<double, 3> live;   ///< With a live cell through it.
  std::array<double, 3> whole;  ///< In a position that does not split.
};

Stretch stretch_of(u32 first_bit, u32 edges, bool sorted) {
  const auto by_ends = [&](const std::vector<double>& inner) {
    std::array<double, 3> ways{inner[edges - 2], 0, static_cast<double>(edges - 2)};
    for (u32 in_gaps = 1; in_gaps + 2 <= edges; ++in_gaps) {
      ways[1] += inner[edges - 2 - in_gaps];
      ways[2] += (in_gaps - 1) * inner[edges - 2 - in_gaps];
    }
    return ways;
  };
  const double spare = edges - 2;
  return {first_bit,
          edges,
          {1, spare, spare * spare},
          by_ends(fillings(edges, 1, sorted)),
          by_ends(fillings(edges, 2, sorted))};
}

template <class Key>
class Sampler {
 public:
  Sampler(const PartsLayout& layout, const PartsLayout& cut)
      : game_(cut), view_(game_.view(OnHost{})) {
    u32 first_bit = 0;
    for (const u32 edges : layout.thread_edges) {
      if (edges > kShort) stretches_.push_back(stretch_of(first_bit, edges, layout.sort_gaps));
      first_bit += 2 * std::min(edges, kShort);
    }
  }

  PartsEstimate estimate(unsigned parts) {
    PartsEstimate total{0, 0, 0};
    unsigned samples = 0;
    for (unsigned seen = 0; seen < parts; ++seen, ++samples) {
      for (const double chance : kOpenChances) {
        Key rest = marking(chance);
        for (; unmarked(rest) != 0; ++seen) add(view_.take_part(rest), chance, total);
      }
    }
    if (total.states == 0) return {1, 1, 1};
    return {total.states / samples, total.open_edges / total.states, total.parts / total.states};
  }

 private:
  Key marking(double open_chance) {
    const auto limit = static_cast<u64>(open_chance * 0x1p32);
    return game_.root() & from_words<Key>([&](unsigned word) {
             u64 bits = 0;
             for (u32 edge = 0; edge < 32 && 32 * word + edge < view_.edges; ++edge) {
               const u64 roll = random_.next();
               bits |= (roll >> 32 < limit ? 3 : 1 + roll % 2) << (2 * edge);
             }
             return bits;
           });
  }

  /// Whether play gets there: no pattern is full, no death move made, no edge unmarkable.
  [[nodiscard]] bool is_legal(const Key& part) const {
    const Key open = unmarked(part);
    const Key marks = part & ~open;
    for (u32 p = 0; p < view_.patterns.size; ++p) {
      const bool spare_one = view_.rules.no_death && p >= view_.first_cell;
      const Key left = view_.patterns[p] & open;
      if (is_subset(view_.patterns[p], part) && (spare_one ? without_lowest(left) : left) == 0)
        return false;
    }
    return (view_.joints.facing(marks) & marks) == 0 && view_.settled(part) == part;
  }

  /// The chance that the edges outside a part leave its other patterns dead, from 64 trials.
  double chance_dead(const Key& part, double open_chance) {
    const Key open = unmarked(part);
    const Key unseen = game_.root() & ~both_ways(part);
    // Bit i of lacks[d] says whether trial i has dart d ruled out.
    std::array<u64, kKeyBits<Key>> lacks;
    const bool whole = view_.stays_whole(part);
    Key drawn = 0;
    u64 dead = ~u64{0};
    for (u32 p = 0; p < view_.patterns.size; ++p) {
      const Key pattern = view_.patterns[p];
      if ((pattern & open) == 0 || (pattern & unseen) == 0 ||
          !is_subset<Key>(pattern, part | unseen))
        continue;
      u64 killed = 0;
      for (Key rest = pattern & unseen; rest != 0; rest = without_lowest(rest)) {
        const u32 dart = lowest_index(rest);
        if ((drawn & lowest(rest)) == 0) {
          const u64 marked = whole ? ~u64{0} : ~random_.bits(open_chance);
          lacks[dart] = marked & random_.next();
          lacks[dart ^ 1] = marked & ~lacks[dart];
          drawn |= both_ways(lowest(rest));
        }
        killed |= lacks[dart];
      }
      dead &= killed;
    }
    // The sample itself stands for trial 0.
    return count_bits(dead | 1) / 64.0;
  }

  [[nodiscard]] bool has_cell(const Key& part, const Key& through) const {
    for (u32 p = view_.first_cell; p < view_.patterns.size; ++p) {
      if (is_subset(view_.patterns[p], part) && (view_.patterns[p] & through) != 0) return true;
    }
    return false;
  }

  void add(const Key& part, double open_chance, PartsEstimate& total) {
    if (!is_legal(part)) return;
    const u32 open = count_bits(unmarked(part)) / 2;
    const u32 marks = count_bits(part) - 2 * open;
    double any_chance = 0;
    const u32 marked = view_.stays_whole(part) ? view_.edges - open : marks;
    for (const double chance : kOpenChances)
      any_chance += std::exp(std::log(chance) * open + std::log(1 - chance) * marked);
    any_chance = std::ldexp(any_chance, -static_cast<int>(marks));
    double weight = 1 / (any_chance * chance_dead(part, open_chance));
    double open_edges = open;
    double on_threads = 0;
    for (const Stretch& stretch : stretches_) {
      const Key thread = part & (Key{63} << stretch.first_bit);
      const u64 is_open = unmarked(word_of<Key>(thread >> stretch.first_bit, 0));
      const u32 ends = count_bits(is_open & 0b010001);
      const bool live = has_cell(part, thread);
      const auto& ways = live                      ? stretch.live
                         : view_.stays_whole(part) ? stretch.whole
                                                   : stretch.split;
      if ((is_open & 0b000100) == 0) {
        weight *= ends == 0 ? 1 : ways[ends];
      } else if (ends == 0) {
        weight *= &ways == &stretch.split ? ways[2] : ways[0];
      }
      const double more = is_open == 0 ? 0 : (stretch.edges - kShort) * 0.55;
      open_edges += more;
      on_threads += live ? 0 : more;
    }
    total.states += weight;
    total.open_edges += weight * open_edges;
    total.parts += weight * (view_.stays_whole(part) ? 1 : 1.2 + 0.8 * on_threads / open_edges);
  }

  CyclesParts<Key> game_;
  PartsView<Key> view_;
  std::vector<Stretch> stretches_;
  Random random_;
};

/// A symmetry saves less than its share if it moves only a few edges, as the swap of two leaves
/// does. At best, n edges that are alike and have k states each have C(n + k - 1, n) states
/// together.
double up_to_symmetry(double states, const PartsLayout& layout) {
  boost::disjoint_sets_with_storage<> orbits(layout.edges());
  for (const Permutation& element : layout.symmetries) {
    for (EdgeId edge = 0; edge < layout.edges(); ++edge)
      orbits.union_set(edge, edge_of(element[2 * std::size_t{edge}]));
  }
  std::map<std::size_t, double> sizes;
  for (EdgeId edge = 0; edge < layout.edges(); ++edge) ++sizes[orbits.find_set(edge)];
  const double each = std::pow(std::max(states, 1.0), 1.0 / std::max(1U, layout.edges()));
  double log_sorted = 0;
  for (const auto& [first, n] : sizes)
    log_sorted += std::lgamma(n + each) - std::lgamma(n + 1) - std::lgamma(each);
  const double even = states / layout.group_order;
  return std::max(even + std::sqrt(even), std::exp(log_sorted) / std::min(2.0, layout.group_order));
}

}  // namespace

PartsEstimate estimate_parts(const PartsLayout& layout, unsigned parts) {
  const PartsLayout cut = with_short_threads(layout);
  PartsEstimate estimate = with_key(
      2 * cut.edges(), [&]<class Key>(Key) { return Sampler<Key>(layout, cut).estimate(parts); });
  // Dropping blocked patterns merges states, the more so the fewer long threads there are.
  estimate.states = up_to_symmetry(estimate.states, layout) *
                    std::pow(0.985, std::max(0.0, 2.0 * cut.edges() - layout.edges()));
  return estimate;
}

}  // namespace cycles::detail
