// Fills the table of classes on a device. Everything is allocated before the first kernel, and the
// rows stay on the device, so the host waits only at the end of a fill.
#include "halo_exchange.hpp"
#include "table_kernels.hpp"

namespace cycles::detail::CYCLES_BACKEND {
namespace {

/// Rows cross the bus through a buffer of about this size, and at most a line of lanes.
constexpr u64 kBufferBytes = 4 << 20;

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

  void warm_up() override {
    if (halos_) halos_->pin();
  }
  [[nodiscard]] const Schedule& schedule() const override { return *schedule_; }
  std::span<u64> inbox() override { return halos_ ? halos_->inbox() : std::span<u64>(); }
  std::span<const u64> outbox() override { return halos_ ? halos_->outbox() : std::span<u64>(); }

  void fill(std::span<const ScheduledBatch> batches) override {
    const auto solve_planes = [&](const ScheduledBatch& batch, const Box& in, const Box& out) {
      for (u32 plane = 0; plane < shape_.planes; ++plane) solve(batch, plane, in, out);
    };
    if (halos_) return halos_->pass(batches, solve_planes);
    for (const ScheduledBatch& batch : batches) solve_planes(batch, {}, {});
    system::wait();
  }

  void read(std::span<const u32> rows, std::span<u64> words) override {
    for (u64 first = 0; first < rows.size(); first += chosen_.size()) {
      const u64 count = std::min(chosen_.size(), rows.size() - first);
      copy_rows(rows.subspan(first, count), true);
      buffer_.read(
          0, {reinterpret_cast<Unit*>(words.data()) + first * row_units_, count * row_units_});
    }
  }

  void write(std::span<const u32> rows, std::span<const u64> words) override {
    for (u64 first = 0; first < rows.size(); first += chosen_.size()) {
      const u64 count = std::min(chosen_.size(), rows.size() - first);
      buffer_.write(0, {reinterpret_cast<const Unit*>(words.data()) + first * row_units_,
                        count * row_units_});
      copy_rows(rows.subspan(first, count), false);
    }
  }

 private:
  void copy_rows(std::span<const u32> rows, bool to_buffer) {
    chosen_.write(0, rows);
    device_.for_each<CopyRows>(rows.size() * row_units_, view_, places(), row_strips(),
                               chosen_.span(), to_buffer, buffer_.span());
  }

  /// The first line of each plane in a strip of rows, and then the number of lines.
  [[nodiscard]] std::vector<u64> plane_starts() const {
    std::vector<u64> starts{0};
    for (u32 plane = 0; plane < shape_.planes; ++plane)
      starts.push_back(starts.back() +
                       u64{schedule_->slots_in(shape_.rules, plane).count} * shape_.segments);
    return starts;
  }

  [[nodiscard]] u64 most_links() const {
    const Span<const u32> starts = shape_.rows.options.starts;
    u64 most = 0;
    for (const ScheduledBatch& batch : schedule_->batches) {
      const auto [first, count] = batch.rows;
      most = std::max(most, starts[first + count] - starts[first] + u64{count} * shape_.planes);
    }
    return most * shape_.segments;
  }

  /// What allocate_rows() takes with the schedule in hand, whose batches have this many blocks.
  [[nodiscard]] u64 bytes_with(u64 blocks) const {
    const u64 lines =
        plane_starts().back() * shape_.segment_lines +
        blocks * (shape_.columns_with_imports() + shape_.columns.contacts.size + shape_.traits);
    const u64 numbers = most_links() + blocks * kLineBits * shape_.segments + shape_.planes +
                        schedule_->slots[0].of_row.size() + schedule_->slots[1].of_row.size();
    return lines * kLineUnits * sizeof(Unit) + numbers * sizeof(u32) +
           blocks * HaloExchange::bytes_for_a_block(shape_);
  }

  [[nodiscard]] u64 most_blocks(const Filling& filling, const Context& context) const {
    const std::vector<u32>& starts = table_.rows().level_starts;
    u64 widest = 0;
    for (u64 level = 1; level < starts.size(); ++level)
      widest = std::max<u64>(widest, starts[level] - starts[level - 1]);
    const u64 blocks = divide_up(context.batch(widest), kLineBits);
    if (HaloExchange::bytes_for_a_block(shape_) == 0)
      return std::min<u64>(blocks, kMostBatchBlocks);
    // Copies overlap kernels only if a fill has several batches, and a fill may end with its level.
    constexpr u32 kBatchesInAFill = 4;
    return std::clamp<u64>(std::min<u64>(filling.halo_blocks, blocks) / kBatchesInAFill, 1,
                           kMostBatchBlocks);
  }

  /// Takes the largest batches that leave room for the live rows.
  void allocate_rows(const Filling& filling, Context& context) {
    DeviceMemory& memory = device_.memory;
    u64 blocks = most_blocks(filling, context);
    for (;; blocks = divide_up(blocks, 4)) {
      schedule_ =
          &filling.order.schedule(filling.first_row, static_cast<u32>(blocks * kLineBits), 0);
      if (blocks == 1 || bytes_with(blocks) <= memory.room()) break;
    }
    memory.require(bytes_with(blocks));
    const std::vector<u64> starts = plane_starts();
    row_lines_ = starts.back();
    if (row_lines_ >= kNoLine) throw DeviceFull("the live rows are too many to number in 32 bits");

    plane_starts_ = {memory, std::vector<u32>(starts.begin(), starts.end() - 1)};
    for (const u64 kind : {0U, 1U})
      slots_[kind] = {memory, std::span(schedule_->slots[kind].of_row)};
    own_ = {memory, blocks * kLineBits * shape_.segments};
    links_ = {memory, most_links()};
    rows_ = {memory, row_lines_ * shape_.segment_lines * kLineUnits};
    columns_ = {memory, blocks * shape_.columns_with_imports() * kLineUnits};
    allowed_ = {memory, blocks * shape_.columns.contacts.size * kLineUnits};
    traits_ = {memory, blocks * shape_.traits * 2 * kLineUnits};
    if (HaloExchange::bytes_for_a_block(shape_) > 0)
      halos_.emplace(shape_, blocks, filling.halo_blocks, device_, context);
  }

  [[nodiscard]] Remote<RowPlaces> places() const {
    return Device::combine<RowPlaces>(slots_[0].read_only(), slots_[1].read_only(),
                                      plane_starts_.read_only());
  }
  [[nodiscard]] Remote<Strips> row_strips() const {
    return Device::combine<Strips>(rows_.span(), row_lines_);
  }

  void solve(const ScheduledBatch& scheduled, u32 plane, const Box& inbox, const Box& outbox) {
    const Batch rows = scheduled.rows_in(shape_.rules, plane);
    const auto batch = Device::combine<BatchView>(
        row_strips(), Device::combine<Strips>(columns_.span(), shape_.columns_with_imports()),
        own_.span(), links_.span(), rows.first, rows.count, plane);
    const auto allowed = Device::combine<Strips>(allowed_.span(), shape_.columns.contacts.size);
    const u64 strips = divide_up(rows.count, kLineBits);
    const u64 units = strips * kLineUnits;
    const u64 lines = u64{rows.count} * shape_.segments;
    device_.for_each<FindLinks>(lines, view_, batch, places());
    device_.for_each<FindTraits>(2 * units * shape_.traits, view_, batch, traits_.span());
    device_.for_each<FindAllowed>(units * shape_.columns.contacts.size, view_, batch,
                                  traits_.span(), allowed);
    device_.for_each_team<GatherRows>(divide_up(lines, kTeamLines), shape_.segment_lines, view_,
                                      batch);
    const u64 tiles = strips * shape_.segments;
    device_.for_each_team<Transpose<true>>(tiles, shape_.segment_lines, view_, batch);
    device_.for_each<CopyHalo<true>>(units * shape_.imports * shape_.segments, view_, batch, inbox);
    const std::vector<u32>& starts = table_.columns().level_starts;
    for (unsigned level = 0; level < table_.columns().levels(); ++level) {
      device_.for_each_team<SolveColumns>(divide_up(starts[level + 1] - starts[level], kTeamLines),
                                          strips, view_, batch, starts[level], starts[level + 1],
                                          allowed);
    }
    const u64 all_units = u64{scheduled.blocks.size()} * kLineUnits;
    device_.for_each<CopyHalo<false>>(all_units * shape_.exports.size * shape_.segments, view_,
                                      batch, outbox);
    device_.for_each_team<Transpose<false>>(tiles, shape_.segment_lines, view_, batch);
  }

  const BandTable& table_;
  BandView shape_;  ///< On the host, for its sizes.
  u64 row_units_;
  Device device_;
  Remote<BandView> view_;
  const Schedule* schedule_ = nullptr;
  DeviceArray<u32> chosen_;  ///< The rows in the buffer.
  DeviceArray<Unit> buffer_;
  std::array<DeviceArray<u32>, 2> slots_;
  DeviceArray<u32> plane_starts_;
  DeviceArray<u32> own_;
  DeviceArray<u32> links_;
  u64 row_lines_ = 0;
  DeviceArray<Unit> rows_;
  DeviceArray<Unit> columns_;
  DeviceArray<Unit> allowed_;
  DeviceArray<u64> traits_;
  std::optional<HaloExchange> halos_;
};

}  // namespace

std::unique_ptr<Filler> make_filler(const Filling& filling, Context& context) {
  return std::make_unique<DeviceFiller>(filling, context);
}

}  // namespace cycles::detail::CYCLES_BACKEND
