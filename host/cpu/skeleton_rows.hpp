// Fills whole rows of a skeleton's table on one thread.
//
// Most moves are the same for every entry of a row, or for many. Their options are gathered once
// for the row, as a few words of bits for each entry. Only the rest are followed entry by entry.
#pragma once

#include <span>
#include <vector>

#include "methods/skeleton/entry.hpp"

namespace cycles::detail::cpu {

/// How the exits of one table can be taken for a whole row.
struct RowExits {
  RowExits(const skeleton::TablesView& tables, const skeleton::Layout& layout);

  /// Entries that lead to the same sums are a class, and its first stands for it.
  struct Classed {
    const skeleton::Exit* exit;
    std::vector<u32> firsts;
    std::vector<u32> class_of;
  };

  std::vector<const skeleton::Exit*> straight;  ///< Each move leads to a row of another table.
  std::vector<Classed> classed;
  std::vector<const skeleton::Exit*> others;
};

/// The words of bits in which a row's options are gathered.
struct RowBits {
  static constexpr u32 kWordBits = 32;

  u32* words;  ///< By word, then by entry.
  u32 count;
  u32 entries;
};

/// Gives each entry i the option `row[i * stride] ^ heap`, with vector instructions.
void add_options(RowBits bits, const u16* row, u32 stride, u32 heap);

class RowFiller {
 public:
  RowFiller(const skeleton::TablesView& tables, u16* values) : tables_(tables), values_(values) {}

  void fill(const skeleton::Layout& layout, const RowExits& exits, std::span<const u32> rows);

 private:
  /// An option stamps its number. Each entry has its own stamp, so nothing is cleared in between.
  class Stamps {
   public:
    struct Seen {
      u32* stamps;
      u32 stamp;
      void add(u32 option) const { stamps[option] = stamp; }
      [[nodiscard]] bool has(u32 option) const { return stamps[option] == stamp; }
    };

    Seen fresh();
    template <class List>
    u16 of(List list) {
      const Seen seen = fresh();
      list(seen);
      u16 mex = 0;
      while (seen.has(mex)) ++mex;
      return mex;
    }

   private:
    std::vector<u32> stamps_ = std::vector<u32>(std::size_t{2} * skeleton::kIllegal);
    u32 stamp_ = 0;
  };

  void gather(const skeleton::Layout& layout, const RowExits& exits, const u16* row, RowBits bits);
  void gather_straight(const skeleton::Exit& exit, const skeleton::Terms& terms, RowBits bits);
  void gather_classed(const RowExits::Classed& classed, skeleton::Terms terms, RowBits bits);
  template <class Seen>
  void see_exit_of(const skeleton::Exit& exit, u32 entry, skeleton::Terms& terms, Seen& seen) const;
  template <bool kFewWords>
  void finish(const skeleton::Layout& layout, u16* row, RowBits bits);
  void fill_plainly(const skeleton::Layout& layout, u32 entry, const u16* row);

  skeleton::TablesView tables_;
  u16* values_;
  skeleton::Coordinates at_{};
  Stamps stamps_;
  u32 words_ = 1;  ///< It grows with the nimbers that are met.
  std::vector<u32> bits_;
  std::vector<u64> class_bits_;
  /// The exits of this row that are left for each entry.
  std::vector<std::pair<const skeleton::Exit*, skeleton::Terms>> left_;
};

}  // namespace cycles::detail::cpu
