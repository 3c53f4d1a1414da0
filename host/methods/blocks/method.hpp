// The blocks method: cut the board in two, find the classes of each half, and fill a table with a
// row for each class of the outer half and a column for each class of the inner half.
//
//     plan.hpp      chooses the cut              table.hpp       lays the classes out
//     gluing.hpp    finds the classes            table_pass.hpp  fills the table
#pragma once

#include "methods/blocks/plan.hpp"
#include "methods/blocks/row_tiles.hpp"
#include "methods/blocks/table_pass.hpp"
#include "methods/placement.hpp"

namespace cycles::detail {

/// A table whose classes have been found. A further run of the same game, with more planes, need
/// not glue again.
struct GluedTable {
  TableLayout layout;
  Table table;
};

class BlocksMethod {
 public:
  /// Glues the halves, on all of the store's ranks together. If it keeps all values, find() will
  /// take any position. What does not fit a device is done on the host, with a note. The layout
  /// must outlive this. If its table is at hand already, that is given as `glued`.
  BlocksMethod(const TableLayout& layout, Question question, Placement placement, TileStore& store,
               std::optional<Table> glued);

  /// Fills the table, from wherever the store's catalog stands.
  Answer solve(TileStore& store);
  /// In a finished store.
  [[nodiscard]] std::optional<Bound> find(const Position& position, StoredTable& stored) const;

  [[nodiscard]] const Table& table() const { return table_; }
  /// Ends the use of this.
  Table take_table() { return std::move(table_); }
  /// For Catalog::fingerprint.
  [[nodiscard]] u64 fingerprint() const;

 private:
  /// For each edge of the layout.
  using Marking = std::vector<EdgeState>;

  /// A half, with as many of its edges as are glued so far.
  struct Piece {
    unsigned side;
    Contacts contacts;
    Classes classes;
    std::size_t edges = 0;
    u32 most_classes = 0;
  };

  void await_gpu();
  void find_classes(TileStore& store);
  std::vector<Piece> glue_halves(std::span<const unsigned> sides);
  /// Glues the rest of a half's edges on. The CPU does only the first ones for a GPU, while that
  /// starts.
  void glue(Piece& piece, Backend backend);
  /// The start, and then the start after each dart.
  [[nodiscard]] std::vector<Marking> openings() const;
  /// A half's entry in Table::roots, or kIllegal.
  [[nodiscard]] u32 root_of(std::size_t side, const Marking& marking) const;
  /// Nothing if the marking is illegal in either half.
  [[nodiscard]] std::optional<TableEntry> entry_of(const Marking& marking) const;
  /// Fits the pass to the run's back end, or else to the CPU.
  void place(TablePass& pass);
  [[nodiscard]] RunReport report_on(const TileStore& store) const;

  const TableLayout& layout_;
  Question question_;
  bool for_store_;
  Placement placement_;
  Context& context_;
  Backend gluing_on_ = placement_.backend;
  RunReport times_;
  std::atomic<unsigned> glued_edges_ = 0;
  /// For a store: the Outline::roots of each half after each of its edges but the last.
  std::array<std::vector<HostArray<ClassId>>, 2> steps_;
  Table table_;
};

}  // namespace cycles::detail
