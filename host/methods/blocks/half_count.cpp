#include "methods/blocks/cost.hpp"

#include <cmath>

#include "methods/blocks/kernels.hpp"

namespace cycles::detail {
namespace {

/// Measured halves have 0.6 to 1 option a class for each of their edges.
constexpr double kOptionsPerEdge = 0.75;

}  // namespace

HalfSize guess_half(const SizeModel& model, EdgeSet edges) {
  const double log_most = model.log_classes(edges, true);
  HalfSize size{count_bits(edges), std::exp(model.log_classes(edges)),
                kOptionsPerEdge * count_bits(edges), std::exp(log_most), 0};
  // If each edge multiplies the classes by the same factor, the pieces are a geometric series.
  const double growth = std::exp(std::max(log_most, 1.0) / (size.edges + 1));
  size.glued_options = size.most_classes * size.options * growth / (growth - 1);
  return size;
}

HalfCount::HalfCount(const CompiledRules& rules, Rules played, const SizeModel& model,
                     std::vector<EdgeId> order, MemoryBudget& memory)
    : order_(std::move(order)),
      log_guesses_{model.log_classes(0)},
      contacts_(rules, played, memory),
      memory_(memory),
      piece_(empty_piece(memory)) {
  EdgeSet piece = 0;
  for (const EdgeId edge : order_) {
    piece |= EdgeSet{1} << edge;
    log_guesses_.push_back(model.log_classes(piece));
  }
}

void HalfCount::count_up_to(double glued_options) {
  const std::unique_ptr<Gluer> gluer = cpu::make_gluer(std::move(piece_), memory_);
  while (counted_.edges < order_.size() &&
         size_after(counted_.edges + 1).glued_options <= glued_options) {
    gluer->glue(GlueStep(gluer->outline(), contacts_.add_edge(order_[counted_.edges])));
    const Outline& outline = gluer->outline();
    const auto options = static_cast<double>(outline.options);
    counted_ = {counted_.edges + 1, static_cast<double>(outline.size()), options / outline.size(),
                std::max<double>(counted_.most_classes, outline.size()),
                counted_.glued_options + options};
  }
  piece_ = gluer->take();
}

HalfSize HalfCount::size_after(std::size_t edges) const {
  // The model is fitted to pieces of this many edges and more, and is no guide from a smaller one.
  constexpr unsigned kLeastToScale = 5;
  const bool scale = counted_.edges >= kLeastToScale;
  const double log_error = scale ? std::log(counted_.classes) - log_guesses_[counted_.edges] : 0;
  const double options_per_edge = scale ? counted_.options / counted_.edges : kOptionsPerEdge;
  HalfSize size = counted_;
  while (size.edges < edges) {
    ++size.edges;
    size.classes = std::exp(log_guesses_[size.edges] + log_error);
    size.options = options_per_edge * size.edges;
    size.most_classes = std::max(size.most_classes, size.classes);
    size.glued_options += size.classes * size.options;
  }
  return size;
}

}  // namespace cycles::detail
