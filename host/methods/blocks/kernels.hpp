// The two kernels that each back end provides for the blocks method: a Gluer, in glue.cpp or
// glue.cu, and a Filler, in table.cpp or table.cu.
#pragma once

#include <memory>

#include "methods/blocks/bands.hpp"
#include "methods/blocks/gluing.hpp"
#include "methods/blocks/schedule.hpp"
#include "methods/placement.hpp"
#include "runtime/context.hpp"

namespace cycles::detail {

/// In place of the number of a row that has no slot any more.
inline constexpr u32 kDeadRow = ~u32{0};

/// Fills rows of one band, in slots of its own memory.
class Filler {
 public:
  virtual ~Filler() = default;

  [[nodiscard]] virtual const Schedule& schedule() const = 0;
  /// Host memory for the halo of a fill, block after block. See BandView::in_halo().
  virtual std::span<u64> inbox() = 0;
  virtual std::span<const u64> outbox() = 0;
  /// Takes whole blocks, no more than Filling::halo_blocks unless they are one batch. Earlier
  /// batches must have been given before.
  virtual void fill(std::span<const ScheduledBatch> batches) = 0;
  /// Comes once, before the first fill() or write(). A rank does it while it waits for its halo.
  virtual void warm_up() {}

  /// Copy the rows with these numbers, laid out as RowShape says. kDeadRow reads as zeros.
  virtual void read(std::span<const u32> rows, std::span<u64> words) = 0;
  virtual void write(std::span<const u32> rows, std::span<const u64> words) = 0;
};

/// What a Filler is made for. It takes all its memory at once, but touches none before warm_up().
struct Filling {
  const BandTable& band;
  RowOrder& order;
  u32 first_row;
  u32 halo_blocks;
};

// On a device, these throw DeviceFull if the work does not fit its memory.
CYCLES_KERNELS(std::unique_ptr<Filler> make_filler(const Filling& filling, Context& context);
               std::unique_ptr<Gluer> make_gluer(Classes piece, Context& context);)

namespace cpu {
/// The planner counts with this gluer, which heeds no stop unless it is given a context.
std::unique_ptr<Gluer> make_gluer(Classes piece, MemoryBudget& memory,
                                  const Context* stops = nullptr);
inline std::unique_ptr<Gluer> make_gluer(Classes piece, Context& context) {
  return make_gluer(std::move(piece), context.memory, &context);
}
}  // namespace cpu

}  // namespace cycles::detail
