// Fits the weights of the size model, and writes them into its header:
//
//     cycles_fit_planner host/methods/blocks/size_model.hpp [CASES]
//
// The samples are the true class counts of pieces of seeded cases. Each round adds the halves that
// the weights then like best, and so mends what the round before made too attractive.
#include <fstream>
#include <regex>
#include <valarray>

#include "cases.hpp"
#include "methods/blocks/halves.hpp"
#include "methods/blocks/kernels.hpp"
#include "runtime/parallel.hpp"

namespace {

using namespace cycles;
using namespace cycles::detail;
using Numbers = std::valarray<double>;

constexpr std::size_t kWeights = sizeof(SizeWeights) / sizeof(double);
using Weights = std::array<double, kWeights>;

struct Sample {
  EdgeSet piece;
  bool on_the_way;
  double log_classes;
  double importance;
};

struct Case {
  CompiledRules rules;
  Rules played = Rules::no_death;
  /// Families count for more, since they are the boards that people solve at a great size.
  double importance = 1;
  std::vector<Sample> samples;
};

/// Glues a half for as long as that is quick. The half itself matters more than the pieces before
/// it.
void add_samples(Case& of, const SizeModel& model, EdgeSet half) {
  constexpr u64 kMostOptions = 600'000;
  constexpr unsigned kLeastEdges = 5;
  MemoryBudget memory(~u64{0});
  Contacts contacts(of.rules, of.played, memory);
  const std::unique_ptr<Gluer> gluer = cpu::make_gluer(empty_piece(memory), memory);
  EdgeSet piece = 0;
  double most = 0;
  for (const EdgeId edge : model.gluing_order(half)) {
    if (gluer->outline().options > kMostOptions) return;
    gluer->glue(GlueStep(gluer->outline(), contacts.add_edge(edge)));
    piece |= EdgeSet{1} << edge;
    const double log_classes = std::log(gluer->outline().size());
    most = std::max(most, log_classes);
    if (count_bits(piece) >= kLeastEdges)
      of.samples.push_back({piece, false, log_classes, piece == half ? 2.0 : 1.0});
  }
  of.samples.push_back({half, true, most, 1});
}

Case empty_case(unsigned seed) {
  return {compile_rules(bench::seeded_case(seed)),
          seed % 5 == 0 ? Rules::standard : Rules::no_death,
          seed % 3 == 0 ? 2.0 : 1.0,
          {}};
}

/// Samples the cut that these weights like best, and one more.
void add_cuts(Case& to, const Weights& weights, test::Rng rng) {
  const auto edges = static_cast<unsigned>(to.rules.edges());
  const SizeModel model(to.rules, to.played == Rules::no_death,
                        std::bit_cast<SizeWeights>(weights));
  const auto halves = find_halves(to.rules, trivial_group(2 * std::size_t{edges}), model,
                                  {edges / 4, edges / 2 + 1, 8});
  for (unsigned i = 0; i < 2 && !halves.empty(); ++i) {
    const EdgeSet half = halves[i == 0 ? 0 : rng.below(halves.size())].edges;
    add_samples(to, model, half);
    add_samples(to, model, ((EdgeSet{1} << edges) - 1) & ~half);
  }
}

Numbers errors_of(const std::vector<Case>& cases, const Weights& weights) {
  constexpr double kShareForgiven = 0.7;
  std::vector<double> errors;
  for (const Case& each : cases) {
    const SizeModel model(each.rules, each.played == Rules::no_death,
                          std::bit_cast<SizeWeights>(weights));
    Numbers own(each.samples.size());
    for (std::size_t i = 0; const Sample& sample : each.samples)
      own[i++] = model.log_classes(sample.piece, sample.on_the_way) - sample.log_classes;
    // An error that all the pieces of a board share does not mislead the search, so it counts less.
    if (own.size() > 0) own -= kShareForgiven * own.sum() / static_cast<double>(own.size());
    // Some pieces of random boards collapse to a few classes, which no formula foresees. Large
    // errors are damped, so that those pieces do not pull the weights.
    own /= std::pow(0.25 + own * own, 0.25);
    for (std::size_t i = 0; const Sample& sample : each.samples)
      errors.push_back(each.importance * sample.importance * own[i++]);
  }
  return {errors.data(), errors.size()};
}

/// One step of the Gauss-Newton method. The damping holds still a weight that no sample tells
/// about.
Weights improved(const std::vector<Case>& cases, Weights weights) {
  constexpr double kNudge = 1e-5;
  constexpr double kDamping = 1;
  const Numbers errors = errors_of(cases, weights);
  std::vector<Numbers> slopes(kWeights);
  parallel_tasks(kWeights, [&](u64 i) {
    Weights nudged = weights;
    nudged[i] += kNudge;
    slopes[i] = (errors_of(cases, nudged) - errors) / kNudge;
  });
  // The normal equations, with their right side as a last column, are solved by elimination.
  std::vector<Numbers> rows(kWeights, Numbers(kWeights + 1));
  for (std::size_t i = 0; i < kWeights; ++i) {
    for (std::size_t j = 0; j <= kWeights; ++j)
      rows[i][j] =
          (slopes[i] * (j < kWeights ? slopes[j] : errors)).sum() + (i == j ? kDamping : 0);
  }
  for (std::size_t i = 0; i < kWeights; ++i) {
    for (std::size_t j = 0; j < kWeights; ++j) {
      if (j != i) rows[j] -= Numbers(rows[i] * (rows[j][i] / rows[i][i]));
    }
  }
  for (std::size_t i = 0; i < kWeights; ++i) weights[i] -= rows[i][kWeights] / rows[i][i];
  return weights;
}

void report(std::string_view when, const std::vector<Case>& cases, const Weights& weights) {
  const Numbers errors = errors_of(cases, weights);
  const auto samples = static_cast<double>(errors.size());
  fmt::print("{}: {} samples, with a mean loss of {:.3f}\n", when, samples,
             (errors * errors).sum() / samples);
}

/// The weights are the numbers with a decimal point in the struct, in order.
void rewrite(const std::string& header, const Weights& weights) {
  std::ifstream in(header);
  std::string text(std::istreambuf_iterator<char>(in), {});
  std::size_t at = text.find("struct SizeWeights");
  const std::regex number(R"(-?[0-9]+\.[0-9]+)");
  for (const double weight : weights) {
    std::smatch found;
    const std::string rest = text.substr(at);
    if (!std::regex_search(rest, found, number))
      throw std::runtime_error(header + " lacks a weight");
    at += static_cast<std::size_t>(found.position());
    const std::string fitted = fmt::format("{:.2f}", weight);
    text.replace(at, static_cast<std::size_t>(found.length()), fitted);
    at += fitted.size();
  }
  std::ofstream(header) << text;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    fmt::print(stderr, "usage: cycles_fit_planner HEADER [CASES]\n");
    return 2;
  }
  std::vector<Case> cases(argc > 2 ? std::stoul(argv[2]) : 600);
  parallel_tasks(cases.size(),
                 [&](u64 seed) { cases[seed] = empty_case(static_cast<unsigned>(seed)); });
  auto weights = std::bit_cast<Weights>(SizeWeights{});
  for (unsigned round = 0; round < 3; ++round) {
    parallel_tasks(cases.size(), [&](u64 i) {
      add_cuts(cases[i], weights, test::Rng(3 * static_cast<unsigned>(i) + round));
    });
    report("Before", cases, weights);
    for (int step = 0; step < 5; ++step) weights = improved(cases, weights);
    report("After", cases, weights);
  }
  rewrite(argv[1], weights);
}
