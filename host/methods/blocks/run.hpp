// The blocks method: cut the board in two, find the classes of each half, and fill a table with a
// row for each class of the outer half and a column for each class of the inner half.
//
//     plan.hpp      chooses the cut              table.hpp       lays the classes out
//     gluing.hpp    finds the classes            table_pass.hpp  fills the table
#pragma once

#include <atomic>

#include "methods/blocks/open_band.hpp"
#include "methods/blocks/table_pass.hpp"
#include "methods/plan.hpp"

namespace cycles::detail {

/// A table whose classes have been found. A further run of the same game, with more planes, need
/// not glue again.
struct GluedTable final : Leftover {
  GluedTable(TableLayout cut, Table glued)
      : Leftover(Method::blocks), layout(std::move(cut)), table(std::move(glued)) {}
  TableLayout layout;
  Table table;
};

class BlocksRun final : public Run {
 public:
  /// Glues the halves, on all ranks together, unless the last run has left the same table. What
  /// does not fit a device is done on the host, with a note. The layout must outlive the run.
  BlocksRun(const TableLayout& layout, Question question, Retention retention,
            const RunSetting& setting);

  Answer finish() override;
  std::optional<Bound> find(std::span<const Arrow> marking) override;
  void check_values(Storage& scratch) override;

 private:
  /// A half, with as many of its edges as are glued so far.
  struct Piece {
    unsigned side;
    Contacts contacts;
    Classes classes;
    std::size_t edges = 0;
    u32 most_classes = 0;
  };

  void await_gpu();
  void find_classes();
  std::vector<Piece> glue_halves(std::span<const unsigned> sides);
  /// Glues the rest of a half's edges on. The CPU does only the first ones for a GPU, while that
  /// starts.
  void glue(Piece& piece, Backend backend);
  /// A hash of the classes, for Catalog::fingerprint.
  [[nodiscard]] u64 fingerprint() const;
  Answer fill(TileStore& store);
  /// A half's entry in Table::roots, or kIllegal.
  [[nodiscard]] u32 root_of(std::size_t side, std::span<const Arrow> marking) const;
  /// Returns nothing if the marking is illegal in either half.
  [[nodiscard]] std::optional<TableEntry> entry_of(std::span<const Arrow> marking) const;
  /// Fits the pass to the run's back end, or else to the CPU.
  void place(TablePass& pass);
  [[nodiscard]] RunReport report_on(const TileStore& store) const;

  Stopwatch watch_;
  const TableLayout& layout_;
  Rules rules_;
  bool for_store_;
  Placement placement_;
  Context& context_;
  std::unique_ptr<Leftover>* leftover_;
  std::unique_ptr<TileStore> store_;
  Backend gluing_on_ = placement_.backend;
  RunReport times_;
  std::atomic<unsigned> glued_edges_ = 0;
  /// For a store: the Outline::roots of each half after each of its edges but the last.
  std::array<std::vector<HostArray<ClassId>>, 2> steps_;
  Table table_;
  StoredTable stored_{table_, *store_};
};

}  // namespace cycles::detail
