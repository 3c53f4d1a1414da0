// Pack files: zstd frames one after another, written once and in order. A pack means something only
// after a saved state names it, so a crash can leave nothing worse than a pack to delete.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <ranges>
#include <set>

#include "base/file.hpp"
#include "methods/run_store.hpp"

namespace cycles::detail {

// Frames of one group share packs, so they should die together.
inline constexpr u64 kKeysGroup = 0;
constexpr u64 values_group(unsigned level) { return 1 + level; }
constexpr u64 pending_group(u64 spill) { return 1024 + spill; }
inline u64 tile_group(const Tile& tile) {
  return u64{2} * tile.to.first + (tile.is_halo() ? 1 : 0);
}

/// Decides how much time compressing a frame is worth.
enum class Kept : u8 { briefly, long_term };

class Packs {
 public:
  explicit Packs(fs::path folder);

  /// Numbers new packs so that no other rank's are the same.
  void take_turns(unsigned rank, unsigned ranks) { turn_ = {rank, ranks}; }
  [[nodiscard]] bool is_shared() const { return turn_.second > 1; }
  [[nodiscard]] bool is_own(u32 pack) const { return pack % turn_.second == turn_.first; }
  /// Finds the packs that are in the folder, if other ranks write to it too.
  void find_others() {
    if (is_shared()) list();
  }
  /// A missing pack's number is not used again while a saved state names it.
  void reserve(const std::set<u32>& named) {
    if (!named.empty()) next_ = std::max(next_, *named.rbegin() + 1);
  }

  /// Any thread may call these.
  Extent write(u64 group, std::span<const std::byte> raw, Kept kept = Kept::long_term);
  /// Throws Damaged unless the frame is whole and fills `raw`.
  void read(const Extent& extent, std::span<std::byte> raw) const;
  /// The same for a piece's values, which may have been dropped.
  void read_values(const Piece& piece, std::span<std::byte> raw) const {
    if (!piece.values) throw Damaged("the values of a piece are missing");
    read(*piece.values, raw);
  }
  void check(const Extent& extent) const { static_cast<void>(frame(extent)); }
  [[nodiscard]] bool is_intact(const Extent& extent) const;

  /// Makes all that was written last. Later frames go to new packs.
  void seal();
  void delete_all_but(const std::set<u32>& kept);

  [[nodiscard]] std::set<u32> numbers() const {
    const auto keys = std::views::keys(sizes_);
    return {keys.begin(), keys.end()};
  }
  [[nodiscard]] u64 bytes_held() const { return bytes_in(numbers()); }
  [[nodiscard]] u64 bytes_in(const std::set<u32>& packs) const;
  [[nodiscard]] u64 bytes_written() const { return written_; }
  [[nodiscard]] u64 bytes_read() const { return read_; }
  [[nodiscard]] fs::path path_of(u32 pack) const;

 private:
  struct Open {
    u32 pack;
    std::shared_ptr<File> file;
  };

  void list();
  [[nodiscard]] std::span<const std::byte> frame(const Extent& extent) const;

  fs::path folder_;
  std::map<u32, u64> sizes_;
  std::map<u64, Open> open_;  ///< By group.
  std::set<u32> unsealed_;
  u32 next_ = 1;
  std::pair<unsigned, unsigned> turn_{0, 1};
  std::atomic<u64> written_ = 0;
  mutable std::atomic<u64> read_ = 0;
  std::mutex mutex_;
};

}  // namespace cycles::detail
