#include "methods/blocks/cost.hpp"
#include "methods/blocks/kernels.hpp"

namespace cycles::detail {
namespace {

// Seconds on the same core. A line is a cache line of the table.
constexpr double kPerLine = 12e-9;
constexpr double kPerLineAndOption = 1.7e-9;
constexpr double kPerEdgeGlued = 15e-6;
constexpr double kPerOptionLaidOut = 10e-9;
/// With this many columns, a batch's transposed rows outgrow the last cache and the time doubles.
constexpr double kColumnsInCache = 3e6;

/// The plane that bars threats costs this share of another.
constexpr double kThinPlane = 0.35;

/// A batch's slice, as cpu/table.cpp cuts it.
constexpr double kSliceBytes = 3e5;
/// A workdir holds the halos between bands and the live rows of one band, both compressed.
constexpr double kHeldOnDisk = 1.2;

/// About this share of the rows is live at the worst moment. Long threads, whose classes grow
/// slowly with their edges, spread the rows over more levels, so that it is less.
double share_held(const HalfSize& outer) {
  constexpr double kMost = 0.4;
  constexpr double kPerGrowth = 0.65;
  return std::min(kMost, kPerGrowth * std::log(outer.classes + 1) / std::max(1U, outer.edges));
}

double list_bytes(const HalfSize& half) { return sizeof(u32) * (half.options + 3); }

/// The last step holds the old piece, its pairs and the new piece.
double gluing_bytes(const HalfSize& half) {
  constexpr double kForThreePairs = 50;  // Their signatures, classes and tallies.
  return half.most_classes * (kEdgeStates * list_bytes(half) + kForThreePairs);
}

double gluing_seconds(const HalfSize& half) {
  return half.glued_options * kSecondsPerGluedOption + half.edges * kPerEdgeGlued;
}

double layout_seconds(const HalfSize& half) {
  return half.classes * half.options * kPerOptionLaidOut;
}

/// Measured halves have 0.6 to 1 option a class for each of their edges.
constexpr double kOptionsPerEdge = 0.75;

}  // namespace

double surcharge(const HalfSize& outer, const HalfSize& inner) {
  constexpr double kOnGluing = 0.5;
  constexpr double kOnLayout = 4;
  return kOnGluing * (gluing_seconds(outer) + gluing_seconds(inner)) +
         kOnLayout * (layout_seconds(outer) + layout_seconds(inner));
}

Cost table_cost(const HalfSize& outer, const HalfSize& inner, std::size_t symmetries,
                Question question) {
  const double planes =
      question.cap - (question.cap > 1 && question.rules != Rules::no_death ? 1 - kThinPlane : 0);
  const auto segments = static_cast<double>(symmetries);
  const double rows = outer.classes / segments;
  const double row_lines = planes * segments * std::ceil(inner.classes / segments / kLineBits);
  const double row_bytes = row_lines * kLineBits / 8;
  // The last batch of each level has half of its lanes empty, on average.
  const double lanes = rows + (outer.edges + 1) * kLineBits / 2.0;
  const double per_line = (kPerLine + kPerLineAndOption * (outer.options + inner.options)) *
                          (1 + std::min(1.0, inner.classes / kColumnsInCache));

  const double lists = rows * list_bytes(outer) + inner.classes * list_bytes(inner);
  const double held = share_held(outer) * rows * row_bytes;
  const double gluing = gluing_bytes(outer) + gluing_bytes(inner);
  // A thread has a batch of rows on their way, the same transposed, and one slice of them.
  const double batch_bytes = kLineBits * row_bytes / planes;
  const double thread_bytes = std::min(rows, 1.0 * kLineBits) * row_bytes + batch_bytes +
                              std::min(batch_bytes, kSliceBytes);
  return {
      .states = rows,
      .core_seconds = gluing_seconds(outer) + gluing_seconds(inner) + layout_seconds(outer) +
                      layout_seconds(inner) + lanes * row_lines * per_line,
      .bytes = std::max(gluing, lists + held + 2 * thread_bytes),
      .thread_bytes = thread_bytes,
      .least_bytes = std::max(gluing, lists),
      .band_bytes = std::clamp(lists + held - gluing, 1.0, held + 1),
      .device_bytes = std::max(gluing, lists + held + 2 * batch_bytes),
      .bus_bytes = outer.classes * list_bytes(outer) + inner.classes * list_bytes(inner) + lists,
      .disk_bytes = kHeldOnDisk * held,
      .store_bytes = rows * row_bytes,
      .cores_in_a_card = kTableCoresInACard};
}

Price table_price(const Cost& cost, bool all_values, const Machine& machine, Backend backend) {
  constexpr double kWithHalo = 1.1;
  constexpr double kSlowerOnRanks = 1.3;
  Price price = price_in_memory(cost, machine, backend);
  double change = all_values && !machine.has_workdir ? cost.store_bytes : 0;
  if (machine.ranks > 1) {
    price.seconds *= kSlowerOnRanks / machine.ranks;
    change += kBytesForMessages - cost.band_bytes * (1 - kWithHalo / machine.ranks);
  }
  price.bytes += change;
  price.least_bytes += change;
  double bands = std::ceil(price.least_bytes / machine.memory);
  if (backend == Backend::cuda && machine.gpu_memory > 0) {
    const double on_card = cost.device_bytes / machine.ranks / machine.gpu_memory;
    bands = std::ceil(on_card);
    if (on_card <= kDoubt && !all_values)
      price.least_bytes = std::min(price.least_bytes, cost.bus_bytes);
  }
  if (!machine.has_workdir) return price;

  price.least_bytes = std::min(price.least_bytes, cost.least_bytes);
  if (bands > 1) price.seconds *= kSlowerThroughDisk;
  // The halos grow with the bands, and many threads pack them tighter. A save holds one band's
  // rows.
  const double halo = (1 - 1 / std::max(bands, 1.0)) * (machine.threads < 8 ? 1 : 0.55);
  const double saved =
      kDoubt * price.seconds > machine.seconds_to_a_save ? 0.5 / std::max(bands, 1.0) : 0;
  price.disk_bytes = all_values ? cost.store_bytes : cost.disk_bytes * (halo + saved);
  return price;
}

Cost refill_cost(const TableLayout& layout, const Table& table, Question question) {
  const auto size_of = [](const Axis& axis, std::size_t edges, u32 classes_each) {
    return HalfSize{static_cast<unsigned>(edges), 1.0 * axis.size() * classes_each,
                    static_cast<double>(axis.options.items.size()) / axis.size()};
  };
  return table_cost(size_of(table.rows, layout.outer.size(), table.segments),
                    size_of(table.columns, layout.inner.size(), 1), table.segments, question);
}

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
