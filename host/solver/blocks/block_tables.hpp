// Lays the inner classes out as the rows of a block. cycles/detail/block.hpp draws the layout.
#pragma once

#include <optional>
#include <vector>

#include "cycles/detail/block.hpp"
#include "solver/blocks/inner_classes.hpp"

namespace cycles::detail {

class BlockTables {
 public:
  /// Nothing if the inner half has more classes than a block has rows.
  static std::optional<BlockTables> build(const Split& split, HalfRules rules, bool misere,
                                          bool indexed, Context& context);

  void set_planes(u32 planes) { planes_ = planes; }

  [[nodiscard]] u32 rows() const { return segments_ * segment_units_ * kUnitRows; }
  [[nodiscard]] Row root_row() const { return root_row_; }
  /// The row after one inner move from the root, counting darts from the first inner one.
  [[nodiscard]] const std::vector<std::optional<Row>>& rows_after() const { return rows_after_; }

  /// The row of any inner state that play reaches, if the tables were built `indexed`.
  [[nodiscard]] std::optional<Row> row_of(u64 state) const;
  /// Differs between two layouts of the rows.
  [[nodiscard]] u64 fingerprint() const;

  template <class Place>
  BlockView view(Place&& place) const {
    return {planes_,         segments_,        segment_units_,     no_death_,
            misere_,         place(products_), place(masks_),      place(steps_),
            place(options_), place(waves_),    inner_.view(place), place(row_states_)};
  }

 private:
  BlockTables(const Split& split, HalfRules rules, bool misere);

  /// Calls `visit(row, class)` for each row, lowest classes first.
  template <class Visit>
  void for_each_row(const InnerClasses& found, const std::vector<ClassId>& orbits,
                    Visit visit) const;
  void write_masks(const InnerClasses& found, const std::vector<ClassId>& orbits);
  void write_sweep(const InnerClasses& found, const std::vector<ClassId>& orbits);

  Half<u64> inner_;
  bool no_death_;
  bool misere_;
  u32 planes_ = 1;
  u32 segments_;
  u32 segment_units_ = 0;
  std::vector<u8> products_;
  std::vector<Unit> masks_;
  std::vector<SweepStep> steps_;
  std::vector<Options4> options_;
  std::vector<u32> waves_;
  std::vector<u64> row_states_;
  std::vector<std::pair<u64, ClassId>> members_;
  std::vector<Row> image_rows_;  ///< As InnerClasses::images.
  Row root_row_ = 0;
  std::vector<std::optional<Row>> rows_after_;
};

}  // namespace cycles::detail
