// The two kernels that each back end provides for the blocks method: a Gluer, in glue.cpp or
// glue.cu, and a Filler, in table.cpp or table.cu.
#pragma once

#include <functional>
#include <memory>

#include "engine/context.hpp"
#include "methods/blocks/gluing.hpp"
#include "methods/blocks/schedule.hpp"

namespace cycles::detail {

/// Fills rows of a table, in slots of its own memory.
class Filler {
 public:
  virtual ~Filler() = default;
  /// Earlier batches must have been given before.
  virtual void fill(std::span<const ScheduledBatch> batches) = 0;
  /// Copy rows, laid out as in row_shape.hpp, one for each slot. kNoSlot reads as zeros.
  virtual void read(std::span<const u32> slots, std::span<u64> rows) = 0;
  virtual void write(std::span<const u32> slots, std::span<const u64> rows) = 0;
};

/// A new Filler says what suits it, perhaps several times, and works to the last schedule given.
using Scheduler = std::function<const Schedule&(u32 batch_rows, u32 lag)>;

namespace cpu {
std::unique_ptr<Gluer> make_gluer(MemoryBudget& memory);
std::unique_ptr<Filler> make_filler(const Table& table, const Scheduler& schedule,
                                    Context& context);
}  // namespace cpu

// These throw DeviceFull if the work does not fit the device's memory.
namespace thrust_host {
std::unique_ptr<Gluer> make_gluer(Context& context);
std::unique_ptr<Filler> make_filler(const Table& table, const Scheduler& schedule,
                                    Context& context);
}  // namespace thrust_host

namespace cuda {
std::unique_ptr<Gluer> make_gluer(Context& context);
std::unique_ptr<Filler> make_filler(const Table& table, const Scheduler& schedule,
                                    Context& context);
}  // namespace cuda

}  // namespace cycles::detail
