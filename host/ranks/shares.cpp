#include "ranks/shares.hpp"

#include "base/parallel.hpp"

namespace cycles::detail {
namespace {

std::span<std::byte> without_padding(HostArray<std::byte>& values) {
  return {values.data(), values.size() - kOverread};
}

}  // namespace

template <class Key>
Shares<Key>::Shares(const Job<Key>& given, Communicator& ranks)
    : job(given), crew(ranks), levels_(given.levels) {}

template <class Key>
void Shares<Key>::add_level(HostArray<Key> own_keys) {
  u64 count = 0;
  for (const u64 more : crew.gather_numbers(divide_up(own_keys.size(), piece_states())))
    count += more;
  const auto level = static_cast<unsigned>(job.catalog().levels.size());
  Pieces& added = job.catalog().levels.emplace_back(count);
  for (u64 piece = crew.rank(), first = 0; piece < count;
       piece += crew.size(), first += piece_states()) {
    added[piece].states = std::min(piece_states(), own_keys.size() - first);
    added[piece].first = resized<u512>(own_keys[first]);
    added[piece].last = resized<u512>(own_keys[first + added[piece].states - 1]);
  }
  levels_[level].keys = std::move(own_keys);
  publish(level);
}

template <class Key>
void Shares<Key>::publish(unsigned level) {
  Pieces& all = pieces(level);
  Pieces own;
  for (u64 piece = crew.rank(); piece < all.size(); piece += crew.size()) own.push_back(all[piece]);
  Parcels<Piece> theirs = crew.gather<Piece>(own, job.context.memory);
  for (u64 piece = 0; piece < all.size(); ++piece)
    all[piece] = theirs.of(owner(piece))[piece / crew.size()];
}

template <class Key>
std::span<const Key> Shares<Key>::keys(unsigned level, u64 first, u64 end) {
  const Pieces& all = pieces(level);
  HostArray<Key>& own = levels_[level].keys;
  if (const u64 count = own_before(all.size()); own.empty() && count > 0) {
    const auto nth = [&](u64 i) -> const Piece& { return all[i * crew.size() + crew.rank()]; };
    own = HostArray<Key>(job.context.memory, (count - 1) * piece_states() + nth(count - 1).states);
    parallel_tasks(count, [&](u64 i) { job.codec().read(nth(i), &own[i * piece_states()]); });
  }
  const auto at = [&](u64 piece) {
    return own.data() + std::min(own.size(), own_before(piece) * piece_states());
  };
  return {at(first), at(end)};
}

template <class Key>
HostArray<std::byte>& Shares<Key>::buffer(unsigned level, u64 piece) {
  levels_[level].values.resize(own_before(pieces(level).size()));
  return levels_[level].values[own_before(piece)];
}

template <class Key>
std::byte* Shares<Key>::new_values(unsigned level, u64 piece) {
  HostArray<std::byte>& bytes = buffer(level, piece);
  bytes = HostArray<std::byte>(job.context.memory,
                               pieces(level)[piece].states * job.value_bytes + kOverread);
  return bytes.data();
}

template <class Key>
const std::byte* Shares<Key>::values(unsigned level, u64 piece) {
  if (buffer(level, piece).empty()) {
    const std::optional<Extent>& saved = pieces(level)[piece].values;
    if (!saved) throw std::logic_error("a piece has no values yet");
    new_values(level, piece);
    job.folder.packs.read(*saved, without_padding(buffer(level, piece)));
  }
  return buffer(level, piece).data();
}

template <class Key>
void Shares<Key>::write_values(unsigned level, u64 piece) {
  std::optional<Extent>& saved = pieces(level)[piece].values;
  HostArray<std::byte>& bytes = levels_[level].values[own_before(piece)];
  if (!saved && !bytes.empty())
    saved = job.folder.packs.write(values_group(job.next_level_only ? level : 0),
                                   without_padding(bytes));
}

template <class Key>
void Shares<Key>::release(unsigned level, u64 piece) {
  const bool keep = job.folder.plan().keep;
  if (!keep) pieces(level)[piece].values.reset();
  if (!owns(piece)) return;
  HostArray<std::byte>& bytes = buffer(level, piece);
  if (keep) write_values(level, piece);
  bytes = {};
}

template <class Key>
void Shares<Key>::write_all() {
  const auto levels = static_cast<unsigned>(job.catalog().levels.size());
  for (unsigned level = 0; level < levels; ++level) {
    Pieces& all = pieces(level);
    levels_[level].values.resize(own_before(all.size()));
    parallel_tasks(own_before(all.size()), [&](u64 i) {
      const u64 piece = i * crew.size() + crew.rank();
      if (all[piece].keys.bytes == 0)
        all[piece].keys = job.codec().write(kKeysGroup, keys(level, piece)).keys;
      write_values(level, piece);
    });
  }
  job.folder.packs.seal();
  for (unsigned level = 0; level < levels; ++level) publish(level);
}

template <class Key>
const std::byte* Shares<Key>::find(unsigned level, const Key& key) {
  const auto after = std::ranges::partition_point(
      pieces(level), [&](const Piece& piece) { return !(key < resized<Key>(piece.first)); });
  if (after == pieces(level).begin()) return nullptr;
  const auto piece = static_cast<u64>(after - pieces(level).begin()) - 1;
  std::span<const std::byte> value;
  if (owns(piece)) {
    const std::span<const Key> own = keys(level, piece);
    const u64 at = search(own.data(), own.size(), key);
    if (own[at] == key) value = {values(level, piece) + at * job.value_bytes, job.value_bytes};
  }
  found_ = crew.gather(value, job.context.memory).items;
  return found_.data();
}

#define CYCLES_INSTANTIATE(Key) template class Shares<Key>;
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
