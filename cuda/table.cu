// Fills the table of classes on a device. Everything is allocated before the first kernel, and the
// live rows never leave the device, so the host waits only once, for the few values that it wants.
#include <numeric>

#include "methods/blocks/kernels.hpp"
#include "methods/blocks/schedule.hpp"
#include "table_kernels.hpp"

namespace cycles::detail::CYCLES_BACKEND {
namespace {

/// Enough that the columns of one level keep every multiprocessor of a large card busy.
constexpr u32 kMostBatchRows = 8192;

u32 lane_units_for(u32 rows) { return static_cast<u32>(round_up(rows, kLineBits) / kUnitRows); }

class DeviceFiller {
 public:
  DeviceFiller(const Table& table, bool digests, Context& context)
      : table_(table),
        shape_(table.view(OnHost{})),
        context_(context),
        device_(context),
        view_(device_.upload(table)),
        digests_(device_.memory, digests ? table.rows.size() : 0) {
    for (const std::optional<Probe>& probe : table.probes) {
      probes_on_host_.push_back(probe.value_or(*table.probes.front()));
    }
    probes_ = {device_.memory, std::span<const Probe>(probes_on_host_)};
    probed_ = {device_.memory, probes_.size()};
    allocate_rows();
  }

  TableValues run() {
    for (const ScheduledBatch& batch : schedule_.batches) {
      context_.begin_level(batch.level);
      for (u32 plane = 0; plane < shape_.planes; ++plane) solve(batch.rows, plane);
      context_.advance(batch.rows.count);
    }
    TableValues values{std::vector<u32>(probes_.size()), {}};
    device_.for_each<ReadProbes>(probes_.size(), view_, batch_view({0, 0}, 0), probes_.span(),
                                 probed_.span());
    probed_.read(0, values.probed);
    if (digests_.size() != 0) values.digests = level_digests();
    return values;
  }

 private:
  /// Takes the largest batches that leave room for the live rows.
  void allocate_rows() {
    DeviceMemory& memory = device_.memory;
    slot_of_ = {memory, table_.rows.size()};
    const u64 for_each_lane_unit =
        shape_.columns.kinds.size + shape_.columns.contacts.size + shape_.traits;
    auto rows = static_cast<u32>(context_.batch(std::min(kMostBatchRows, table_.rows.size())));
    for (;; rows /= 2) {
      schedule_ = schedule_rows(table_, rows, 0, context_.memory);
      const u64 bytes = schedule_.slots * shape_.row_words() * sizeof(u64) +
                        for_each_lane_unit * lane_units_for(rows) * sizeof(Unit);
      if (rows <= kLineBits) memory.require(bytes);
      if (bytes <= memory.room()) break;
    }
    slot_of_.write(0, schedule_.slot_of);
    const u64 lane_units = lane_units_for(rows);
    slots_ = {memory, schedule_.slots * shape_.row_words() / 2};
    columns_ = {memory, shape_.columns.kinds.size * lane_units};
    allowed_ = {memory, shape_.columns.contacts.size * lane_units};
    traits_ = {memory, 2 * lane_units * shape_.traits};
  }

  [[nodiscard]] Remote<BatchView> batch_view(Batch rows, u32 plane) const {
    return Device::combine<BatchView>(slot_of_.read_only(), slots_.span(), columns_.span(),
                                      rows.first, rows.count, lane_units_for(rows.count), plane);
  }

  template <bool kToColumns>
  void transpose(const Remote<BatchView>& batch, u32 lane_units) {
    using Kernel = Transpose<kToColumns>;
    device_.for_each_team<Kernel>(Kernel::teams(shape_, lane_units), Kernel::kScratchWords, view_,
                                  batch);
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
    if (digests_.size() != 0)
      device_.for_each<DigestRows>(rows.count, view_, batch, digests_.span());
  }

  std::vector<u64> level_digests() {
    HostArray<u64> of_rows(context_.memory, digests_.size());
    digests_.read(0, of_rows);
    std::vector<u64> sums(table_.rows.levels());
    for (const ScheduledBatch& batch : schedule_.batches) {
      const u64* const first = &of_rows[batch.rows.first];
      sums[batch.level] = std::accumulate(first, first + batch.rows.count, sums[batch.level]);
    }
    return sums;
  }

  const Table& table_;
  TableView shape_;  ///< On the host, for its sizes.
  Context& context_;
  Device device_;
  Remote<TableView> view_;
  DeviceArray<u64> digests_;  ///< For each row, if asked for.
  std::vector<Probe> probes_on_host_;
  DeviceArray<Probe> probes_;
  DeviceArray<u32> probed_;
  Schedule schedule_;
  DeviceArray<u32> slot_of_;
  DeviceArray<Unit> slots_;
  DeviceArray<Unit> columns_;
  DeviceArray<Unit> allowed_;
  DeviceArray<u64> traits_;
};

}  // namespace

TableValues fill_table(const Table& table, bool digests, Context& context) {
  return DeviceFiller(table, digests, context).run();
}

}  // namespace cycles::detail::CYCLES_BACKEND
