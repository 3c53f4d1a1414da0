// The blocks method as canonical form 1 has it. No new run is planned this way: it is here so that
// the workdirs and stores of that form still open, go on and verify. Every state of the outer half
// is listed, with no merging, and is a row of the table. It runs on the host.
#pragma once

#include "base/sort.hpp"
#include "board/position_key.hpp"
#include "methods/listed/block_layout.hpp"
#include "methods/listed/gather.hpp"
#include "methods/parts/level_method.hpp"

namespace cycles::detail {

template <class KeyType>
class ListedMethod final : public LevelMethod<KeyType> {
 public:
  using Key = KeyType;

  /// The layout must outlive this.
  ListedMethod(const ListedLayout& layout, Question question, Context& context)
      : layout_(layout),
        context_(context),
        outer_(layout, question.rules, 0, layout.outer_edges),
        blocks_(layout, question) {}

  [[nodiscard]] Shape shape() const override {
    return {outer_.edges + 1, bytes_for_edges(outer_.edges), blocks_.shape().bytes()};
  }
  void seed(Frontier<Key>& frontier) override {
    const Key root = outer_.root();
    frontier.add(0, {context_.memory, std::span(&root, 1)});
  }
  std::unique_ptr<ForwardPass<Key>> forward() override { return std::make_unique<Forward>(*this); }
  std::unique_ptr<BackwardPass<Key>> backward(LevelStore<Key>& store) override {
    return std::make_unique<Backward>(*this, store);
  }

  /// Parents are on the level before, and have greater keys.
  PieceId last_reader(LevelStore<Key>& store, PieceRange piece) override {
    if (piece.level < 2) return 0;
    return store.index().piece_of(piece.level - 1, resized<Key>(store.pieces(piece)[0].first));
  }

  void answer(const Lookup<Key>& lookup, Answer& found) const {
    const Key outer = outer_.root();
    const u64 inner = all_darts<u64>(inner_edges());
    found.root = value(outer, inner, lookup).value();
    for (Dart dart = 0; dart < layout_.rules.moves.size(); ++dart) {
      const std::optional<Bound> bound =
          dart < 2 * outer_.edges
              ? value(with_dart(outer, Key{1} << dart), inner, lookup)
              : value(outer, with_dart(inner, u64{1} << (dart - 2 * outer_.edges)), lookup);
      if (bound) found.children.emplace_back(layout_.rules.moves[dart], *bound);
    }
    found.run.method = Method::blocks;
    found.run.symmetries = blocks_.shape().segments;
    found.run.inner_edges = inner_edges();
  }

  [[nodiscard]] std::optional<Bound> find(const Position& position,
                                          const Lookup<Key>& lookup) const {
    return value(key_of<Key>(position, layout_.rules, 0, outer_.edges),
                 key_of<u64>(position, layout_.rules, 2 * outer_.edges, inner_edges()), lookup);
  }

 private:
  struct Forward final : ForwardPass<Key> {
    explicit Forward(const ListedMethod& of) : method(of) {}

    void expand(unsigned level, std::span<const Key> states, Frontier<Key>& frontier) override {
      constexpr u64 kStatesPerTask = 2048;
      parallel_ranges(states.size(), kStatesPerTask, [&](u64 first, u64 count) {
        std::vector<Key> children;
        for (const Key state : states.subspan(first, count)) {
          method.outer_.for_each_child(
              state, [&](Key child, u32 /*element*/) { children.push_back(child); });
        }
        frontier.add(level + 1, {method.context_.memory, sort_unique(std::span(children))});
        method.context_.advance(count);
      });
    }

    const ListedMethod& method;
  };

  struct Backward final : BackwardPass<Key> {
    Backward(const ListedMethod& of, LevelStore<Key>& levels) : method(of), store(levels) {}

    u64 batch_states(unsigned level) override {
      constexpr u64 kStatesPerThread = 2048;
      return rows_to_gather(store, u64{2} * (method.outer_.edges - level),
                            kStatesPerThread * thread_count());
    }

    void evaluate(unsigned level, std::span<const Key> states,
                  std::span<std::byte> values) override {
      const Half<Key>& outer = method.outer_;
      gather_options(
          store, method.blocks_.shape(), states, values, [&](Key /*child*/) { return level + 1; },
          [&](Key state, auto add) { outer.for_each_child(state, add); });
      parallel_ranges(states.size(), 64, [&](u64 first, u64 count) {
        std::vector<Contact> contacts;
        for (const Key state : states.subspan(first, count))
          contacts.push_back(outer.contact(state));
        method.blocks_.finish(
            contacts, reinterpret_cast<u64*>(&values[first * store.shape.value_bytes]),
            [&](u64 i, u64 full) { return !outer.can_move(states[first + i], full); });
        method.context_.advance(count);
      });
    }

    const ListedMethod& method;
    LevelStore<Key>& store;
  };

  [[nodiscard]] unsigned inner_edges() const {
    return static_cast<unsigned>(layout_.rules.edges()) - outer_.edges;
  }

  [[nodiscard]] std::optional<Bound> value(Key outer, u64 inner, const Lookup<Key>& lookup) const {
    const auto [key, element] = outer_.reduce(outer);
    const std::byte* const block = lookup(outer_.level_of(key), key);
    const u32 bit = blocks_.bit_of(inner);
    if (block == nullptr || bit == kIllegal) return std::nullopt;
    const u32 segment_bits = 64 * blocks_.shape().segment_words;
    return blocks_.shape().value(block, element, bit / segment_bits, bit % segment_bits);
  }

  const ListedLayout& layout_;
  Context& context_;
  Half<Key> outer_;
  BlockLayout blocks_;
};

}  // namespace cycles::detail
