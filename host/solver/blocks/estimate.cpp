// A sample marks the edges one by one, each in a way that breaks no pattern yet, and is weighted by
// the choices it had. The normal form merges the markings that differ only in arrows that no live
// pattern holds, so each sample is divided by the number of those, which is sampled 64 at a time.
#include "solver/blocks/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"

namespace cycles::detail {
namespace {

/// A pattern cut down to the half, with its edges numbered from 0.
struct Shape {
  u64 edges = 0;
  u64 backward = 0;
};

struct Rule {
  Shape shape;
  unsigned slack;  ///< It is broken while alive with at most this many edges unmarked.
};

struct Marking {
  u64 marked = 0;
  u64 backward = 0;

  [[nodiscard]] u64 against(Shape shape) const {
    return shape.edges & marked & (backward ^ shape.backward);
  }
};

class Sampler {
 public:
  Sampler(const CompiledRules& rules, EdgeSet edges, HalfRules half)
      : edges_(count_bits(edges)), normal_form_(half.normal_form), rules_ending_at_(edges_) {
    for (const Pattern& pattern : rules.patterns) {
      Shape shape;
      for (const Dart dart : pattern.darts) {
        const EdgeSet edge = EdgeSet{1} << edge_of(dart);
        if ((edges & edge) == 0) continue;
        const u64 bit = u64{1} << count_bits(edges & (edge - 1));
        shape.edges |= bit;
        shape.backward |= dart % 2 == 1 ? bit : 0;
      }
      if (shape.edges == 0) continue;
      shapes_.push_back(shape);
      const unsigned slack = half.no_death && pattern.kind == PatternKind::cell ? 1 : 0;
      if (count_bits(shape.edges) == pattern.darts.size() && pattern.darts.size() > slack) {
        rules_ending_at_[static_cast<std::size_t>(std::bit_width(shape.edges)) - 1].push_back(
            {shape, slack});
      }
    }
  }

  void add_sample(std::vector<double>& levels) {
    Marking marking;
    double weight = 1;
    for (unsigned edge = 0; edge < edges_; ++edge) {
      const u64 bit = u64{1} << edge;
      std::array<Marking, 4> choices;
      u64 count = 0;
      for (const Marking choice : {marking, Marking{marking.marked | bit, marking.backward},
                                   Marking{marking.marked | bit, marking.backward | bit}}) {
        bool broken = false;
        for (const Rule& rule : rules_ending_at_[edge]) {
          const u64 left = rule.shape.edges & ~choice.marked;
          broken |= (choice.against(rule.shape) | (left & (left - rule.slack))) == 0;
        }
        choices[count] = choice;
        count += broken ? 0 : 1;
      }
      if (count == 0) return;
      marking = choices[random_.below(count)];
      weight *= static_cast<double>(count);
    }
    levels[count_bits(marking.marked)] += normal_form_ ? weight / merged_with(marking) : weight;
  }

 private:
  double merged_with(Marking marking) {
    u64 forgotten = marking.marked;
    for (const Shape shape : shapes_)
      forgotten &= marking.against(shape) == 0 ? ~shape.edges : ~u64{0};
    // Bit i of turned[e] says whether trial i turns edge e round. Trial 0 turns none.
    std::array<u64, 64> turned;
    for (u64 rest = forgotten; rest != 0; rest = without_lowest(rest)) {
      turned[lowest_index(rest)] = random_.next() & ~u64{1};
    }
    u64 same = ~u64{0};
    for (const Shape shape : shapes_) {
      const u64 against = marking.against(shape);
      if (against == 0 || !is_subset(against, forgotten)) continue;
      u64 revived = ~u64{0};
      for (u64 rest = shape.edges & forgotten; rest != 0; rest = without_lowest(rest)) {
        revived &= turned[lowest_index(rest)] ^ ((against & lowest(rest)) != 0 ? 0 : ~u64{0});
      }
      same &= ~revived;
    }
    return std::ldexp(count_bits(same), static_cast<int>(count_bits(forgotten)) - 6);
  }

  unsigned edges_;
  bool normal_form_;
  std::vector<Shape> shapes_;
  std::vector<std::vector<Rule>> rules_ending_at_;
  Random random_;
};

}  // namespace

std::vector<double> estimate_levels(const CompiledRules& rules, EdgeSet edges, HalfRules half,
                                    unsigned samples) {
  Sampler sampler(rules, edges, half);
  std::vector<double> levels(count_bits(edges) + 1);
  for (unsigned i = 0; i < samples; ++i) sampler.add_sample(levels);
  for (double& states : levels) states /= samples;
  return levels;
}

}  // namespace cycles::detail
