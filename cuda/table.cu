// Fills the table of classes on a device. Everything is allocated before the first kernel, and the
// rows stay on the device, so the host waits only when it reads some.
#include "methods/blocks/kernels.hpp"
#include "table_kernels.hpp"

namespace cycles::detail::CYCLES_BACKEND {
namespace {

/// Enough that the columns of one level keep every multiprocessor of a large card busy.
constexpr u32 kMostBatchRows = 8192;
/// Rows cross the bus through a buffer of about this size, and at most a line of lanes.
constexpr u64 kBufferBytes = 4 << 20;

u32 lane_units_for(u32 rows) { return static_cast<u32>(round_up(rows, kLineBits) / kUnitBits); }

class DeviceFiller final : public Filler {
 public:
  DeviceFiller(const Table& table, const Scheduler& schedule, Context& context)
      : table_(table),
        shape_(table.view(OnHost{})),
        row_units_(shape_.row_words() / 2),
        device_(context),
        view_(device_.upload(table)) {
    const u64 rows = std::min(
        {kBufferBytes / (row_units_ * sizeof(Unit)) + 1, u64{kLineBits}, u64{table.rows.size()}});
    chosen_ = {device_.memory, rows};
    buffer_ = {device_.memory, rows * row_units_};
    allocate_rows(schedule, context);
  }

  void fill(std::span<const ScheduledBatch> batches) override {
    for (const auto& [rows, reads_below] : batches) {
      if (schedule_->gathered)
        slot_of_.write(rows.first, {&schedule_->slot_of[rows.first], rows.count});
      for (u32 plane = 0; plane < shape_.planes; ++plane) solve(rows, plane);
    }
  }

  void read(std::span<const u32> slots, std::span<u64> rows) override {
    for (u64 first = 0; first < slots.size(); first += chosen_.size()) {
      const u64 count = std::min(chosen_.size(), slots.size() - first);
      copy_rows(slots.subspan(first, count), true);
      buffer_.read(0,
                   {reinterpret_cast<Unit*>(rows.data()) + first * row_units_, count * row_units_});
    }
  }

  void write(std::span<const u32> slots, std::span<const u64> rows) override {
    for (u64 first = 0; first < slots.size(); first += chosen_.size()) {
      const u64 count = std::min(chosen_.size(), slots.size() - first);
      buffer_.write(
          0, {reinterpret_cast<const Unit*>(rows.data()) + first * row_units_, count * row_units_});
      copy_rows(slots.subspan(first, count), false);
    }
  }

 private:
  void copy_rows(std::span<const u32> slots, bool to_buffer) {
    chosen_.write(0, slots);
    device_.for_each<CopyRows>(slots.size() * row_units_, chosen_.span(), row_units_, to_buffer,
                               slots_.span(), buffer_.span());
  }

  /// Takes the largest batches that leave room for the live rows.
  void allocate_rows(const Scheduler& schedule, const Context& context) {
    DeviceMemory& memory = device_.memory;
    slot_of_ = {memory, table_.rows.size()};
    const u64 for_each_lane_unit =
        shape_.columns.kinds.size + shape_.columns.contacts.size + shape_.traits;
    auto rows = static_cast<u32>(context.batch(std::min(kMostBatchRows, table_.rows.size())));
    for (;; rows /= 2) {
      schedule_ = &schedule(rows, 0);
      const u64 bytes = schedule_->slots * row_units_ * sizeof(Unit) +
                        for_each_lane_unit * lane_units_for(rows) * sizeof(Unit);
      if (rows <= kLineBits) memory.require(bytes);
      if (bytes <= memory.room()) break;
    }
    slot_of_.write(0, schedule_->slot_of);
    const u64 lane_units = lane_units_for(rows);
    slots_ = {memory, schedule_->slots * row_units_};
    columns_ = {memory, shape_.columns.kinds.size * lane_units};
    allowed_ = {memory, shape_.columns.contacts.size * lane_units};
    traits_ = {memory, 2 * lane_units * shape_.traits};
  }

  [[nodiscard]] Remote<BatchView> batch_view(Batch rows, u32 plane) const {
    return Device::combine<BatchView>(slot_of_.read_only(), slots_.span(), columns_.span(),
                                      rows.first, rows.count, lane_units_for(rows.count), plane,
                                      schedule_->gathered);
  }

  template <bool kToColumns>
  void transpose(const Remote<BatchView>& batch, u32 lane_units) {
    using Kernel = Transpose<kToColumns>;
    device_.for_each_team<Kernel>(Kernel::teams(shape_, lane_units), view_, batch);
  }

  void solve(Batch rows, u32 plane) {
    const Remote<BatchView> batch = batch_view(rows, plane);
    const u32 lane_units = lane_units_for(rows.count);
    if (plane == 0) {
      device_.for_each<FindTraits>(u64{2} * lane_units * shape_.traits, view_, batch,
                                   traits_.span());
    }
    device_.for_each<FindAllowed>(shape_.columns.contacts.size * lane_units, view_, batch,
                                  traits_.span(), allowed_.span());
    device_.for_each<GatherRows>(GatherRows::threads(shape_, rows.count), view_, batch);
    transpose<true>(batch, lane_units);
    const std::vector<u32>& starts = table_.columns.level_starts;
    for (unsigned level = 0; level < table_.columns.levels(); ++level) {
      device_.for_each<SolveColumns>(u64{starts[level + 1] - starts[level]} * lane_units, view_,
                                     batch, starts[level], allowed_.span());
    }
    transpose<false>(batch, lane_units);
  }

  const Table& table_;
  TableView shape_;  ///< On the host, for its sizes.
  u64 row_units_;
  Device device_;
  Remote<TableView> view_;
  const Schedule* schedule_ = nullptr;
  DeviceArray<u32> chosen_;  ///< The slots of the rows in the buffer.
  DeviceArray<Unit> buffer_;
  DeviceArray<u32> slot_of_;
  DeviceArray<Unit> slots_;
  DeviceArray<Unit> columns_;
  DeviceArray<Unit> allowed_;
  DeviceArray<u64> traits_;
};

}  // namespace

std::unique_ptr<Filler> make_filler(const Table& table, const Scheduler& schedule,
                                    Context& context) {
  return std::make_unique<DeviceFiller>(table, schedule, context);
}

}  // namespace cycles::detail::CYCLES_BACKEND
