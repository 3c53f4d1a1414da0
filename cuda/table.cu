// Fills the table of classes on a device. Everything is allocated before the first kernel, and the
// rows stay on the device, so the host waits only when it reads some, or for a band's mail.
#include "mailbox.hpp"

namespace cycles::detail::CYCLES_BACKEND {
namespace {

/// Rows cross the bus through a buffer of about this size, and at most a line of lanes.
constexpr u64 kBufferBytes = 4 << 20;

u32 lane_units_for(u32 rows) { return static_cast<u32>(round_up(rows, kLineBits) / kUnitBits); }

class DeviceFiller final : public Filler {
  using Box = Remote<Span<Unit>>;

 public:
  DeviceFiller(const Filling& filling, Context& context)
      : table_(filling.band),
        shape_(table_.view(OnHost{})),
        row_units_(shape_.row_words() / 2),
        device_(context),
        view_(device_.upload(table_)) {
    const u64 rows = std::min({kBufferBytes / (row_units_ * sizeof(Unit)) + 1, u64{kLineBits},
                               u64{table_.rows().size()}});
    chosen_ = {device_.memory, rows};
    buffer_ = {device_.memory, rows * row_units_};
    allocate_rows(filling, context);
  }

  [[nodiscard]] const Schedule& schedule() const override { return *schedule_; }
  std::span<u64> inbox() override { return mailbox_ ? mailbox_->inbox() : std::span<u64>(); }
  std::span<const u64> outbox() override {
    return mailbox_ ? mailbox_->outbox() : std::span<u64>();
  }

  void fill(std::span<const ScheduledBatch> batches) override {
    const auto solve_planes = [&](Batch rows, const Box& in, const Box& out) {
      for (u32 plane = 0; plane < shape_.planes; ++plane) solve(rows, plane, in, out);
    };
    if (mailbox_) return mailbox_->pass(batches, solve_planes);
    for (const ScheduledBatch& batch : batches) solve_planes(batch.rows, {}, {});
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
  void allocate_rows(const Filling& filling, Context& context) {
    DeviceMemory& memory = device_.memory;
    slot_of_ = {memory, table_.rows().size()};
    const u64 block_bytes =
        (shape_.columns_with_imports() + shape_.columns.contacts.size + shape_.traits) *
            kLineUnits * sizeof(Unit) +
        Mailbox::bytes_for_a_block(shape_);
    const auto bytes_with = [&](u32 blocks) {
      schedule_ = &filling.order.schedule(filling.first_row, blocks * kLineBits, 0);
      return schedule_->slots * row_units_ * sizeof(Unit) + blocks * block_bytes;
    };
    memory.require(bytes_with(1));
    const u64 most =
        std::min<u64>(context.batch(u64{kMostBatchBlocks} * kLineBits), table_.rows().size());
    auto blocks = static_cast<u32>(divide_up(most, kLineBits));
    // Copies overlap kernels only if a fill has several batches.
    constexpr u32 kBatchesInAFill = 4;
    const bool has_mail = Mailbox::bytes_for_a_block(shape_) > 0;
    if (has_mail) blocks = std::clamp(filling.mail_blocks / kBatchesInAFill, 1U, blocks);
    while (bytes_with(blocks) > memory.room()) blocks /= 2;

    slot_of_.write(0, schedule_->slot_of);
    const u64 lane_units = u64{blocks} * kLineUnits;
    slots_ = {memory, schedule_->slots * row_units_};
    columns_ = {memory, shape_.columns_with_imports() * lane_units};
    allowed_ = {memory, shape_.columns.contacts.size * lane_units};
    traits_ = {memory, 2 * lane_units * shape_.traits};
    if (has_mail) mailbox_.emplace(shape_, blocks, filling.mail_blocks, device_, context);
  }

  [[nodiscard]] Remote<BatchView> batch_view(Batch rows, u32 plane) const {
    return Device::combine<BatchView>(slot_of_.read_only(), slots_.span(), columns_.span(),
                                      rows.first, rows.count, lane_units_for(rows.count), plane);
  }

  template <bool kToColumns>
  void transpose(const Remote<BatchView>& batch, u32 lane_units) {
    using Kernel = Transpose<kToColumns>;
    device_.for_each_team<Kernel>(Kernel::teams(shape_, lane_units), view_, batch);
  }

  void solve(Batch rows, u32 plane, const Box& inbox, const Box& outbox) {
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
    const u64 orbit_units = u64{shape_.segments} * lane_units;
    device_.for_each<CopyMail<true>>(shape_.imports * orbit_units, view_, batch, inbox);
    const std::vector<u32>& starts = table_.columns().level_starts;
    for (unsigned level = 0; level < table_.columns().levels(); ++level) {
      device_.for_each<SolveColumns>(u64{starts[level + 1] - starts[level]} * lane_units, view_,
                                     batch, starts[level], allowed_.span());
    }
    device_.for_each<CopyMail<false>>(shape_.exports.size * orbit_units, view_, batch, outbox);
    transpose<false>(batch, lane_units);
  }

  const BandTable& table_;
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
  std::optional<Mailbox> mailbox_;
};

}  // namespace

std::unique_ptr<Filler> make_filler(const Filling& filling, Context& context) {
  return std::make_unique<DeviceFiller>(filling, context);
}

}  // namespace cycles::detail::CYCLES_BACKEND
