// One batch of the blocks method's backward step, from its states to their finished blocks.
#pragma once

#include "block_kernels.hpp"
#include "children.hpp"
#include "solver/blocks/block_tables.hpp"

namespace cycles::detail::CYCLES_BACKEND {

/// The tables of a run, on the device.
template <class Key>
struct DeviceBlocks {
  DeviceBlocks(const Half<Key>& given, const BlockTables& tables, Context& context)
      : outer(given),
        layout(tables.view(OnHost{})),
        device(context),
        half(device.upload(given)),
        block(device.upload(tables)) {}

  /// How many states to take at once, if each takes `more` bytes beside those of a BlockBatch.
  u64 batch_states(const Context& context, unsigned level, u64 more) {
    const u64 most = outer.max_children(level);
    return batch_size(
        device, context,
        Children<Key>::bytes_per_state(most) + sizeof(Contact) + most * (sizeof(Link) + 1) + more,
        most);
  }

  const Half<Key>& outer;
  BlockView layout;
  Device device;
  Remote<HalfView<Key>> half;
  Remote<BlockView> block;
};

template <class Key>
class BlockBatch {
 public:
  BlockBatch(DeviceBlocks<Key>& on, std::span<const Key> states, const Remote<Span<Unit>>& blocks)
      : on_(on),
        blocks_(blocks),
        children_(on.device, on.half, states),
        contacts_(on.device.memory, states.size()),
        links_(on.device.memory, children_.keys.size()),
        found_(on.device.memory, children_.keys.size()) {
    on.device.template for_each<FindContacts>(states.size(), on.half, children_.states.span(),
                                              on.layout.misere, contacts_.span());
  }

  /// ORs in the children that are among these sorted keys. Call it at least once.
  void add(const Remote<Span<Key>>& keys, const Remote<Span<Unit>>& their_blocks) {
    Device& device = on_.device;
    device.for_each<Locate>(links_.size(), children_.keys.span(), children_.elements.span(), keys,
                            first_, links_.span(), found_.span());
    device.for_each<Gather>(contacts_.size() * on_.layout.block_units(), on_.block,
                            contacts_.span(), children_.starts.span(), links_.span(), their_blocks,
                            first_, blocks_);
    first_ = false;
  }

  void finish() {
    Device& device = on_.device;
    const u8 no = 0;
    const DeviceArray<u8> missing(device.memory, std::span(&no, 1));
    device.for_each<FlagMissing>(found_.size(), found_.span(), missing.span());
    if (missing.get(0) != 0) throw std::logic_error("a child is missing from its level");
    if (on_.layout.misere) {
      device.for_each<BarStuckRows>(contacts_.size() * on_.layout.plane_units(), on_.block,
                                    on_.half, children_.states.span(), contacts_.span(), blocks_);
    }
    device.for_each_team<SolveTile>(divide_up(contacts_.size(), SolveTile::kStates),
                                    SolveTile::scratch_words(on_.layout), on_.block, blocks_);
  }

 private:
  DeviceBlocks<Key>& on_;
  Remote<Span<Unit>> blocks_;
  Children<Key> children_;
  DeviceArray<Contact> contacts_;
  DeviceArray<Link> links_;
  DeviceArray<u8> found_;
  bool first_ = true;
};

}  // namespace cycles::detail::CYCLES_BACKEND
