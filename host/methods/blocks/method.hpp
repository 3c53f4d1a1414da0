// The blocks method: cut the board in two, find the classes of each half, and fill a table with a
// row for each class of the outer half and a column for each class of the inner half.
//
//     plan.hpp      chooses the cut              table.hpp       lays the classes out
//     gluing.hpp    finds the classes            row_passes.hpp  fills the rows
#pragma once

#include "engine/placement.hpp"
#include "methods/blocks/plan.hpp"
#include "methods/blocks/row_passes.hpp"

namespace cycles::detail {

class BlocksMethod final : public LevelMethod<u64> {
 public:
  using Key = u64;

  /// Glues the halves. With `for_store`, find() will take any position. What does not fit a device
  /// is done on the host, with a note. The layout must outlive this.
  BlocksMethod(const TableLayout& layout, Question question, bool for_store, Placement placement,
               Context& context);

  [[nodiscard]] Shape shape() const override;
  void seed(Frontier<u64>& frontier) override;
  std::unique_ptr<ForwardPass<u64>> forward() override { return nullptr; }
  std::unique_ptr<BackwardPass<u64>> backward(LevelStore<u64>& store) override;
  PieceId last_reader(LevelStore<u64>& store, PieceRange piece) override;
  [[nodiscard]] u64 fingerprint() const override;

  void answer(const Lookup<u64>& lookup, Answer& found) const;
  [[nodiscard]] std::optional<Bound> find(const Position& position,
                                          const Lookup<u64>& lookup) const;

 private:
  /// For each edge of the layout.
  using Marking = std::vector<EdgeState>;

  GluedHalf glue(std::size_t side, Backend backend);
  /// The start, and then the start after each dart.
  [[nodiscard]] std::vector<Marking> openings() const;
  /// A half's entry in Table::roots, or kIllegal.
  [[nodiscard]] u32 root_of(std::size_t side, const Marking& marking) const;
  [[nodiscard]] std::optional<Bound> value(const Marking& marking, const Lookup<u64>& lookup) const;

  const TableLayout& layout_;
  Question question_;
  bool for_store_;
  Placement placement_;
  Context& context_;
  bool used_device_ = false;
  std::atomic<unsigned> glued_edges_ = 0;
  /// For a store: the Outline::roots of each half after each of its edges but the last.
  std::array<std::vector<HostArray<ClassId>>, 2> steps_;
  KeyedRows rows_;
};

}  // namespace cycles::detail
