#include "methods/blocks/open_band.hpp"

#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

constexpr u64 kColumnsPerTask = 1 << 13;

/// Holds every entry of a row to the rule at the top of table_view.hpp.
class RowCheck {
 public:
  RowCheck(const OpenBand& band, Interval blocks, u32 row)
      : band_(band), table_(band.view), row_(row), taken_(band.shape.words()) {
    const u32 block = band.work.order.block_of(row);
    block_in_fill_ = block - blocks.first;
    lane_ = row - band.work.order.rows_of({block, block + 1}).first;

    const std::span<const u32> links = band.table.rows().options[row];
    std::vector<u32> rows{row};
    for (const u32 link : links) rows.push_back(RowLink{link}.row());
    words_.resize(rows.size() * taken_.size());
    band.filler().read(rows, words_);
    const RowShape& shape = band.shape;
    for (u64 i = 0; i < links.size(); ++i) {
      for (u32 line = 0; line < shape.planes * shape.segments; ++line) {
        const u64* const from =
            &words_[(i + 1) * shape.words() + line / shape.segments * shape.plane_words() +
                    shape.start_of(RowLink{links[i]}.element(), line % shape.segments)];
        u64* const to = &taken_[u64{line} * shape.segment_words];
        std::transform(from, from + shape.segment_words, to, to, std::bit_or());
      }
    }
  }

  [[nodiscard]] bool holds_in(u32 plane) const {
    const std::vector<u8> bits = bits_in(plane);
    const std::vector<bool> allowed = allowed_in(plane);
    std::atomic<bool> holds = sends(plane, bits);
    parallel_ranges(table_.columns.kinds.size, kColumnsPerTask, [&](u64 first, u64 count) {
      for (u64 column = first; column < first + count; ++column) {
        bool barred = !allowed[table_.columns.kinds[column]] || in_row(taken_, plane, column);
        for (u32 lower = 0; lower < plane; ++lower) barred |= in_row(words_, lower, column);
        const Span<const u32> options = table_.columns.options[column];
        for (u64 i = 0; !barred && i < options.size; ++i) barred = bits[options[i]] != 0;
        if (barred == (bits[column] != 0)) holds = false;
      }
    });
    return holds;
  }

 private:
  [[nodiscard]] bool in_row(const std::vector<u64>& words, u32 plane, u64 column) const {
    const u32 orbit = static_cast<u32>(column) / table_.segments;
    const u32 segment = static_cast<u32>(column) % table_.segments;
    const u64 start = (u64{plane} * table_.segments + segment) * table_.segment_words();
    return (words[start + orbit / 64] >> (orbit % 64)) % 2 == 1;
  }

  [[nodiscard]] bool in_halo(std::span<const u64> box, u64 block_words, u32 plane, u64 line) const {
    const u64 start =
        table_.in_halo(line / table_.segments, plane, static_cast<u32>(line % table_.segments));
    return (box[block_in_fill_ * block_words + start + lane_ / 64] >> (lane_ % 64)) % 2 == 1;
  }

  /// A byte for each of the band's columns, and then for each import.
  [[nodiscard]] std::vector<u8> bits_in(u32 plane) const {
    const u64 own = table_.columns.kinds.size;
    const std::span<const u64> inbox = band_.filler().inbox();
    std::vector<u8> bits(table_.columns_with_imports());
    parallel_ranges(bits.size(), kColumnsPerTask, [&](u64 first, u64 count) {
      for (u64 i = first; i < first + count; ++i) {
        bits[i] = static_cast<u8>(i < own ? in_row(words_, plane, i)
                                          : in_halo(inbox, table_.inbox_words(), plane, i - own));
      }
    });
    return bits;
  }

  [[nodiscard]] bool sends(u32 plane, std::span<const u8> bits) const {
    const std::span<const u64> outbox = band_.filler().outbox();
    for (u64 line = 0; line < table_.exports.size * table_.segments; ++line) {
      const u64 column =
          u64{table_.exports[line / table_.segments]} * table_.segments + line % table_.segments;
      if (in_halo(outbox, table_.outbox_words(), plane, line) != (bits[column] != 0)) return false;
    }
    return true;
  }

  /// Whether the row may be in the plane beside each kind of column.
  [[nodiscard]] std::vector<bool> allowed_in(u32 plane) const {
    std::vector<u64> traits;
    for (u32 trait = 0; trait < table_.traits; ++trait)
      traits.push_back(trait_lanes(table_, {row_, 1}, trait, 0));
    std::vector<bool> allowed;
    for (u32 kind = 0; kind < table_.columns.contacts.size; ++kind)
      allowed.push_back(allowed_lanes<1>(table_, plane, kind, row_, traits.data(), 1)[0] != 0);
    return allowed;
  }

  const OpenBand& band_;
  const BandView& table_;
  u32 row_;
  u64 block_in_fill_ = 0;
  u32 lane_ = 0;
  std::vector<u64> taken_;  ///< The OR of the row's options.
  std::vector<u64> words_;  ///< The row, and then its options.
};

}  // namespace

void spot_check(const OpenBand& band, Interval blocks) {
  // The options of an earlier batch may have lost their slots.
  const Batch last = band.batches_in(blocks).back().rows;
  const u32 row = last.first + static_cast<u32>(mix_bits(last.first) % last.count);
  const RowCheck check(band, blocks, row);
  for (u32 plane = 0; plane < band.view.planes; ++plane) {
    if (check.holds_in(plane)) continue;
    throw DeviceFailed("the GPU gave a wrong value in row " + std::to_string(row) +
                       " of the table, which the CPU checked");
  }
}

}  // namespace cycles::detail
