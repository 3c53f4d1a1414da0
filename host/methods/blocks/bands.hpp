// A band is a range of orbits of columns, which can be filled as a table of its own. Moves in the
// outer half never leave a band. Moves in the inner half lead to earlier columns, so a band needs
// some columns of the bands before it, its imports, which come to it as its halo.
//
//                 band 0      band 1      band 2
//     a block   |  # .  # . |  .  # . . |  . . . . |     # is an option of a later band's column
//     of rows      '----|-------> '---------> |
//                       '---------------------'
#pragma once

#include <map>
#include <optional>

#include "methods/blocks/table.hpp"
#include "methods/catalog.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

// A row of the table, or of one band of it, as a store holds it.
//
//     row     | plane 0                           | plane 1 ...
//     plane   | segment 0 | segment 1 | ...       |      one segment for each symmetry
//     segment | bit 0, bit 1, ... | zeros         |      one bit for each orbit of columns

struct RowShape {
  u32 planes;
  u32 segments;
  u32 segment_words;
  std::span<const u8> products;  ///< As in BandView.

  [[nodiscard]] u64 plane_words() const { return u64{segments} * segment_words; }
  [[nodiscard]] u64 words() const { return planes * plane_words(); }
  [[nodiscard]] u64 bytes() const { return words() * sizeof(u64); }
  /// Where a segment starts in a plane, in the row that the symmetry `element` takes to this one.
  [[nodiscard]] u64 start_of(u32 element, u32 segment) const {
    return u64{products[element * segments + segment]} * segment_words;
  }
};

/// Bands begin at a multiple of this many orbits, so that a row can be cut between two bytes.
inline constexpr u32 kBandGrain = 8;

/// Splits the unfinished bands, so that each is about as wide as one of `count` equal bands would
/// be. Bands are never joined, so what was saved for a band also serves its parts.
std::vector<Band> split_bands(std::span<const Band> bands, u32 count, u32 rows);

/// A row of a band.
RowShape shape_of(const Table& table, Interval band);

/// The orbits that each band imports, in order, worked out when first asked for.
class Imports {
 public:
  explicit Imports(const Table& table) : table_(table) {}

  std::span<const u32> of(Interval band);
  /// Those that lie in one earlier band.
  std::span<const u32> of(Interval band, Interval from);
  void forget() { known_.clear(); }

 private:
  const Table& table_;
  std::map<Interval, std::vector<u32>> known_;
};

/// One band as the kernels take it, with its columns numbered from 0.
class BandTable {
 public:
  BandTable(const Table& table, Interval band, std::span<const Band> later, Imports& imports,
            MemoryBudget& memory);

  [[nodiscard]] const Axis& rows() const { return table_.rows; }
  [[nodiscard]] const Axis& columns() const { return own_ ? *own_ : table_.columns; }

  template <class Place>
  BandView view(Place&& place) const {
    return {rows().view(place),
            columns().view(place),
            table_.planes,
            table_.segments,
            static_cast<u32>(divide_up(columns().size() / table_.segments, kLineBits)),
            kFirstPatternTrait + 2 * table_.shared_patterns,
            table_.rules,
            place(table_.products),
            imports_,
            place(exports_)};
  }

 private:
  const Table& table_;
  std::optional<Axis> own_;  ///< Unless the band is the whole table.
  u32 imports_;
  std::vector<u32> exports_;
};

}  // namespace cycles::detail
