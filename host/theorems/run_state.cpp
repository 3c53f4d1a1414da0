// A state of runs as a hash, in a table, and as the text of a certificate.
#include "base/hash.hpp"
#include "theorems/run_game.hpp"

namespace cycles::detail::runs {
namespace {

u64 hash_one_way(const State& state, bool reversed) {
  const auto [out, in] =
      reversed ? std::pair(state.has_in, state.has_out) : std::pair(state.has_out, state.has_in);
  const u64 directed =
      state.directed.at(reversed ? 1 : 0) | u64{state.directed.at(reversed ? 0 : 1)} << 16;
  u64 sum = mix_bits(mix_bits(out | u64{in} << 32) + (directed | u64{state.heap} << 32));
  const auto term = [&](const Run& run) {
    const bool turns = reversed && (run.kind == Kind::out || run.kind == Kind::in);
    const Kind kind = !turns ? run.kind : run.kind == Kind::out ? Kind::in : Kind::out;
    return mix_bits(static_cast<u64>(kind) | u64{run.index} << 8 | u64{run.size.least} << 16 |
                    u64{run.size.open} << 24);
  };
  for (const Run& run : state.runs) {
    u64 with_twin = term(run);
    for (const Run& other : std::span(state.runs.data(), run.label == 0 ? 0 : state.runs.size())) {
      if (other.label == run.label && &other != &run) with_twin = mix_bits(with_twin + term(other));
    }
    sum += with_twin;
  }
  return sum;
}

}  // namespace

u64 hash_of(const State& state) {
  return (mix_bits(hash_one_way(state, false)) + mix_bits(hash_one_way(state, true))) | 1;
}

u64 StateTable::slot_of(u64 hash) const {
  u64 slot = (hash >> 1) & (slots_.size() - 1);
  while (slots_[slot].hash != 0 && slots_[slot].hash != hash)
    slot = (slot + 1) & (slots_.size() - 1);
  return slot;
}

std::optional<u32> StateTable::find(u64 hash) const {
  if (size_ == 0) return std::nullopt;
  const Slot slot = slots_[slot_of(hash)];
  return slot.hash == 0 ? std::nullopt : std::optional(slot.number);
}

void StateTable::insert(u64 hash, u32 number) {
  constexpr u64 kFirstSlots = 1024;
  if (2 * size_ >= slots_.size()) {
    const HostArray<Slot> old =
        std::exchange(slots_, HostArray<Slot>(memory_, std::max(kFirstSlots, 2 * slots_.size())));
    std::ranges::fill(slots_, Slot{});
    for (const Slot slot : old) {
      if (slot.hash != 0) slots_[slot_of(slot.hash)] = slot;
    }
  }
  slots_[slot_of(hash)] = {hash, number};
  ++size_;
}

KeptState::KeptState(const State& state)
    : arrows(state), runs(state.runs.begin(), state.runs.end()) {
  std::ranges::sort(runs, {}, [](const Run& run) {
    return std::tuple(run.label, run.kind, run.index, run.size);
  });
  const auto singles = static_cast<std::size_t>(std::ranges::count(runs, 0, &Run::label));
  for (std::size_t i = singles; i < runs.size(); ++i)
    runs[i].label = static_cast<u8>(1 + (i - singles) / 2);
}

std::string size_text(Size size) { return std::to_string(size.least) + (size.open ? "+" : ""); }

std::string KeptState::text() const {
  std::string text = fmt::format("N{}", arrows.heap);
  for (const auto& [letter, bits] : {std::pair<char, u32>{'O', arrows.has_out},
                                     {'I', arrows.has_in},
                                     {'F', arrows.directed[0]},
                                     {'B', arrows.directed[1]}}) {
    for (u32 rest = bits; rest != 0; rest &= rest - 1)
      text += fmt::format(" {}{}", letter, std::countr_zero(rest));
  }
  constexpr std::string_view kLetters = "wsegkoih";
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto [kind, index, size, label] = runs[i];
    const bool is_second = label != 0 && i > 0 && runs[i - 1].label == label;
    text += fmt::format("{}{}{}", is_second ? '=' : ' ', kLetters[static_cast<u8>(kind)], index);
    if (label == 0 || is_second) text += ':' + size_text(size);
  }
  return text;
}

Json reply_json(Reply reply) {
  constexpr std::array kVerbs{"near", "far", "middle", "along", "against", "lower", "ask"};
  return Json::array({kVerbs.at(reply.verb), reply.run, reply.number, reply.way});
}

}  // namespace cycles::detail::runs
