#include "solver/blocks/block_tables.hpp"

#include <algorithm>

#include "solver/digest.hpp"

namespace cycles::detail {
namespace {

u64 quads(const InnerClass& of) { return divide_up(of.options.size(), 4); }

/// One class of each orbit, in sweep order. Equal lengths go together to suit branch prediction.
std::vector<ClassId> orbits_of(const InnerClasses& found) {
  std::vector<ClassId> orbits;
  for (ClassId c = 0; c < found.classes.size(); ++c) {
    if (std::ranges::min(std::span(found.images).subspan(u64{c} * found.order, found.order)) == c) {
      orbits.push_back(c);
    }
  }
  std::ranges::stable_sort(orbits, {}, [&](ClassId c) {
    return std::pair(found.classes[c].height, quads(found.classes[c]));
  });
  return orbits;
}

}  // namespace

BlockTables::BlockTables(const Split& split, HalfRules rules, bool misere)
    : inner_(split, Side::inner, rules),
      no_death_(rules.no_death),
      misere_(misere),
      segments_(static_cast<u32>(split.group.size())),
      products_(products_of(split.group)) {}

std::optional<BlockTables> BlockTables::build(const Split& split, HalfRules rules, bool misere,
                                              bool indexed, Context& context) {
  BlockTables tables(split, rules, misere);
  auto found =
      find_inner_classes(tables.inner_, tables.products_, misere, kMaxRows, indexed, context);
  if (!found) return std::nullopt;
  const std::vector<ClassId> orbits = orbits_of(*found);
  tables.segment_units_ = static_cast<u32>(divide_up(orbits.size(), kUnitRows));
  if (tables.rows() > kMaxRows) return std::nullopt;
  tables.write_masks(*found, orbits);
  tables.write_sweep(*found, orbits);
  tables.members_ = std::move(found->members);
  return tables;
}

std::optional<Row> BlockTables::row_of(u64 state) const {
  Array<u64, 1> canonical{{state}};
  const u64 element = reduce(inner_.view(OnHost{}), canonical)[0];
  const auto member = std::ranges::lower_bound(members_, std::pair(canonical[0], ClassId{0}));
  if (member == members_.end() || member->first != canonical[0]) return std::nullopt;
  const auto products = std::span(products_).subspan(element * segments_, segments_);
  const auto inverse = static_cast<u64>(std::ranges::find(products, 0) - products.begin());
  return image_rows_[u64{member->second} * segments_ + inverse];
}

u64 BlockTables::fingerprint() const {
  return hash_bytes(std::as_bytes(std::span(masks_)),
                    hash_bytes(std::as_bytes(std::span(options_)), rows()));
}

template <class Visit>
void BlockTables::for_each_row(const InnerClasses& found, const std::vector<ClassId>& orbits,
                               Visit visit) const {
  for (u32 i = 0; i < orbits.size(); ++i) {
    for (u32 h = 0; h < segments_; ++h) {
      visit(static_cast<Row>(h * segment_units_ * kUnitRows + i), found.image(orbits[i], h));
    }
  }
}

void BlockTables::write_masks(const InnerClasses& found, const std::vector<ClassId>& orbits) {
  const u64 units = rows() / kUnitRows;
  const u32 shared = inner_.view(OnHost{}).own_vertices;
  masks_.resize((kFirstShared + 2 * shared) * units + 4);  // A vector load may run past the last.
  for (const Mask mask : {kPadding, kPaddingOrThreat, kEveryRow}) {
    std::fill_n(&masks_[mask * units], units, Unit{~u64{0}, ~u64{0}});
  }
  if (misere_) row_states_.resize(rows());
  for_each_row(found, orbits, [&](Row row, ClassId c) {
    const auto flip = [&](u32 mask) {
      Unit& unit = masks_[mask * units + row / kUnitRows];
      (row % kUnitRows < 64 ? unit.low : unit.high) ^= u64{1} << (row % 64);
    };
    const Contact& contact = found.classes[c].contact;
    flip(kPadding);
    if (!contact.threat) flip(kPaddingOrThreat);
    if (contact.may_stick) flip(kMayStick);
    for (u64 full = contact.full; full != 0; full = without_lowest(full)) {
      flip(kFirstShared + 2 * lowest_index(full));
    }
    for (u64 near = contact.full | contact.one_left; near != 0; near = without_lowest(near)) {
      flip(kFirstShared + 2 * lowest_index(near) + 1);
    }
    if (misere_) row_states_[row] = found.classes[c].state;
  });
}

void BlockTables::write_sweep(const InnerClasses& found, const std::vector<ClassId>& orbits) {
  // A class that some symmetry fixes has several rows. Each is computed, and any will do.
  std::vector<Row> rows(found.classes.size());
  u32 height = 0;
  for_each_row(found, orbits, [&](Row row, ClassId c) {
    rows[c] = row;
    const InnerClass& here = found.classes[c];
    if (here.options.empty()) return;
    if (std::exchange(height, here.height) != here.height) {
      waves_.push_back(static_cast<u32>(steps_.size()));
    }
    steps_.push_back({static_cast<u32>(options_.size()), row, static_cast<u16>(quads(here))});
    for (u64 i = 0; i < 4 * quads(here); ++i) {
      if (i % 4 == 0) options_.emplace_back();
      options_.back().rows[i % 4] = rows[here.options[std::min(i, here.options.size() - 1)]];
    }
  });
  waves_.push_back(static_cast<u32>(steps_.size()));
  if (!found.members.empty()) {
    for (const ClassId image : found.images) image_rows_.push_back(rows[image]);
  }
  root_row_ = rows[found.root];
  for (const std::optional<ClassId> after : found.after_dart) {
    rows_after_.push_back(after ? std::optional(rows[*after]) : std::nullopt);
  }
}

}  // namespace cycles::detail
