// The pieces that are in memory, in a fixed number of equal buffers. Values reach the disk only
// when their buffer is needed or a save is due, so a run that fits writes next to nothing.
//
// A batch reads the pieces below it once each, where evicting the least recently used would evict
// every one before its next use. So as many as fit stay, and the rest stream through a few buffers.
#pragma once

#include "base/parallel.hpp"
#include "store/job.hpp"

namespace cycles::detail {

template <class Key>
class PieceCache final : public Finished<Key> {
 public:
  using typename Finished<Key>::Slice;

  static u64 buffer_bytes(const Job<Key>& job) {
    const u64 states = job.folder.plan().piece_states;
    return round_up(states * sizeof(Key), 64) + round_up(states * job.value_bytes, 64) + kOverread;
  }

  PieceCache(const Job<Key>& job, u64 capacity)
      : job_(job),
        index_(index_of<Key>(job.catalog(), job.folder.plan().piece_states)),
        capacity_(capacity) {
    for (unsigned level = 0; level < job.levels; ++level) {
      for (Piece& piece : job.catalog().levels[level]) entries_.push_back({&piece, level});
    }
  }

  [[nodiscard]] const PieceIndex<Key>& index() const override { return index_; }
  [[nodiscard]] u64 capacity() const { return capacity_; }
  [[nodiscard]] Piece& piece(PieceId id) const { return *entries_[id].piece; }
  [[nodiscard]] bool has_values(PieceId id) const {
    return entries_[id].unwritten || piece(id).values;
  }

  /// Buffers with the keys of these pieces, for their values. Pieces from `spared` on are evicted
  /// last.
  std::vector<PieceView<Key>> open_batch(std::span<const PieceId> ids, PieceId spared) {
    close_batch();
    make_room(ids.size(), [&](PieceId id) { return id < spared; });
    make_room(ids.size(), [](PieceId) { return true; });
    std::vector<PieceView<Key>> views;
    for (const PieceId id : ids) views.push_back(view_of(id, batch_.emplace_back(take())));
    parallel_tasks(ids.size(), [&](u64 i) { read_keys(ids[i], batch_[i]); });
    return views;
  }

  /// Keeps the batch's values.
  void accept_batch(std::span<const PieceId> ids) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      entries_[ids[i]].buffer = batch_[i];
      entries_[ids[i]].unwritten = true;
      resident_.insert(ids[i]);
    }
    batch_.clear();
  }

  /// Forgets a piece's values, here and on disk.
  void drop(PieceId id) {
    entries_[id].unwritten = false;
    piece(id).values.reset();
    if (entries_[id].buffer != nullptr) release(id);
  }

  void flush() { write({resident_.begin(), resident_.end()}); }

  void for_each_slice(std::span<const PieceId> wanted,
                      const std::function<void(Slice, bool)>& visit) override {
    const u64 room = capacity_ - batch_.size();
    const u64 passing = wanted.size() <= room ? 0 : divide_up(room, 2);
    std::vector<PieceId> staying;
    std::vector<PieceId> absent;
    for (const PieceId id : wanted) {
      (entries_[id].buffer != nullptr && staying.size() + passing < room ? staying : absent)
          .push_back(id);
    }
    const u64 more = std::min(absent.size(), room - passing - staying.size());
    make_room(more + passing, [&](PieceId id) { return !std::ranges::binary_search(staying, id); });
    write(absent);
    for (const PieceId id : absent) {
      if (entries_[id].buffer != nullptr) release(id);
    }
    load(std::span(absent).first(more));
    staying.insert(staying.end(), absent.begin(),
                   absent.begin() + static_cast<std::ptrdiff_t>(more));
    std::ranges::sort(staying);

    for (u64 first = more; first < absent.size(); first += passing) {
      job_.pace.poll();
      const auto some = std::span(absent).subspan(first, std::min(passing, absent.size() - first));
      load(some);
      visit(views_of(some), false);
      for (const PieceId id : some) release(id);
    }
    visit(views_of(staying), true);
  }

 private:
  struct Entry {
    Piece* piece;
    unsigned level;
    std::byte* buffer = nullptr;
    bool unwritten = false;
  };

  [[nodiscard]] PieceView<Key> view_of(PieceId id, std::byte* buffer) const {
    return {id,
            entries_[id].level,
            {reinterpret_cast<const Key*>(buffer), piece(id).states},
            buffer + round_up(index_.piece_states * sizeof(Key), 64)};
  }

  [[nodiscard]] std::vector<PieceView<Key>> views_of(std::span<const PieceId> ids) const {
    std::vector<PieceView<Key>> views;
    for (const PieceId id : ids) views.push_back(view_of(id, entries_[id].buffer));
    return views;
  }

  [[nodiscard]] std::span<std::byte> values_in(PieceId id, std::byte* buffer) const {
    return {view_of(id, buffer).values, piece(id).states * job_.value_bytes};
  }

  void read_keys(PieceId id, std::byte* buffer) const {
    job_.codec().read(piece(id), reinterpret_cast<Key*>(buffer));
  }

  void load(std::span<const PieceId> ids) {
    for (const PieceId id : ids) {
      if (!piece(id).values) throw std::logic_error("a piece has no values yet");
      entries_[id].buffer = take();
      resident_.insert(id);
    }
    parallel_tasks(ids.size(), [&](u64 i) {
      read_keys(ids[i], entries_[ids[i]].buffer);
      job_.folder.packs.read(*piece(ids[i]).values, values_in(ids[i], entries_[ids[i]].buffer));
    });
  }

  void write(std::vector<PieceId> ids) {
    std::erase_if(ids, [&](PieceId id) { return !entries_[id].unwritten; });
    parallel_tasks(ids.size(), [&](u64 i) {
      Entry& entry = entries_[ids[i]];
      const unsigned group = job_.next_level_only ? entry.level : 0;
      entry.piece->values =
          job_.folder.packs.write(values_group(group), values_in(ids[i], entry.buffer));
      entry.unwritten = false;
    });
  }

  /// Evicts until this many buffers are free, or none that may go is left.
  template <class MayGo>
  void make_room(u64 buffers, MayGo may_go) {
    const u64 free = capacity_ - batch_.size() - resident_.size();
    std::vector<PieceId> victims;
    for (auto id = resident_.begin(); id != resident_.end() && free + victims.size() < buffers;
         ++id) {
      if (may_go(*id)) victims.push_back(*id);
    }
    write(victims);
    for (const PieceId id : victims) release(id);
  }

  void release(PieceId id) {
    free_.push_back(std::exchange(entries_[id].buffer, nullptr));
    resident_.erase(id);
  }

  void close_batch() {
    free_.insert(free_.end(), batch_.begin(), batch_.end());
    batch_.clear();
  }

  std::byte* take() {
    if (free_.empty()) {
      // Slabs hold several buffers so that they fill huge pages.
      const u64 bytes = buffer_bytes(job_);
      if (made_ == capacity_) throw std::logic_error("the piece cache is overfull");
      const u64 count =
          std::clamp<u64>(std::min(made_, (u64{16} << 20) / bytes), 1, capacity_ - made_);
      std::byte* const slab = slabs_.emplace_back(job_.context.memory, count * bytes).data();
      for (u64 i = count; i-- > 0;) free_.push_back(slab + i * bytes);
      made_ += count;
    }
    std::byte* const buffer = free_.back();
    free_.pop_back();
    return buffer;
  }

  const Job<Key>& job_;
  PieceIndex<Key> index_;
  u64 capacity_;
  std::vector<Entry> entries_;
  std::set<PieceId> resident_;
  std::vector<std::byte*> batch_;
  std::vector<std::byte*> free_;
  std::vector<HostArray<std::byte>> slabs_;
  u64 made_ = 0;
};

}  // namespace cycles::detail
