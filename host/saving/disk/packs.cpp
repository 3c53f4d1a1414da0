#include "saving/disk/packs.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <zstd.h>

#include <charconv>
#include <system_error>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

/// Small enough that the dead top of a level is soon deleted.
constexpr u64 kPackBytes = u64{1} << 28;

/// Entropy coding saves a quarter more, but on few threads it takes longer than a disk would.
/// Halos are most of a table's bytes and are soon deleted, so there it gives up a third more room
/// to take half the time.
int zstd_level(Kept kept) {
  if (kept == Kept::briefly && thread_count() < 8) return -8;
  return thread_count() >= 4 ? 1 : -1;
}

std::span<std::byte> thread_buffer(u64 bytes) {
  thread_local std::vector<std::byte> buffer;
  if (buffer.size() < bytes) buffer.resize(bytes);
  return {buffer.data(), bytes};
}

std::span<const std::byte> compressed(std::span<const std::byte> raw, int level) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd(ZSTD_createCCtx(),
                                                                               ZSTD_freeCCtx);
  if (!zstd) throw std::bad_alloc();
  const std::span<std::byte> room = thread_buffer(ZSTD_compressBound(raw.size()));
  const std::size_t size =
      ZSTD_compressCCtx(zstd.get(), room.data(), room.size(), raw.data(), raw.size(), level);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  return room.first(size);
}

bool expand(std::span<const std::byte> frame, std::span<std::byte> raw) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd(ZSTD_createDCtx(),
                                                                               ZSTD_freeDCtx);
  if (!zstd) throw std::bad_alloc();
  return ZSTD_decompressDCtx(zstd.get(), raw.data(), raw.size(), frame.data(), frame.size()) ==
         raw.size();
}

}  // namespace

Packs::Packs(fs::path folder) : folder_(std::move(folder)) { list(); }

void Packs::list() {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
    const std::string name = entry.path().filename();
    u32 pack = 0;
    std::from_chars(name.data(), name.data() + name.size(), pack);
    if (path_of(pack).filename() != name) continue;
    sizes_[pack] = entry.file_size();
    next_ = std::max(next_, pack + 1);
  }
}

fs::path Packs::path_of(u32 pack) const { return folder_ / fmt::format("{:06}.pack", pack); }

Extent Packs::write(u64 group, std::span<const std::byte> raw, Kept kept) {
  const std::span<const std::byte> bytes = compressed(raw, zstd_level(kept));
  std::unique_lock lock(mutex_);
  if (!open_.contains(group) || sizes_[open_[group].pack] >= kPackBytes) {
    while (!is_own(next_)) ++next_;
    open_[group] = {next_, std::make_shared<File>(path_of(next_), O_WRONLY | O_CREAT | O_EXCL)};
    unsealed_.insert(next_++);
  }
  const Open to = open_[group];
  const u64 offset = std::exchange(sizes_[to.pack], sizes_[to.pack] + bytes.size());
  lock.unlock();
  to.file->write(offset, bytes);
  written_ += bytes.size();
  return {to.pack, offset, bytes.size(), hash_bytes(bytes, 0)};
}

std::span<const std::byte> Packs::frame(const Extent& extent) const {
  const std::span<std::byte> bytes = thread_buffer(extent.bytes);
  const char* fault = nullptr;
  try {
    if (!File(path_of(extent.pack), O_RDONLY).read(extent.offset, bytes)) {
      fault = "it is cut short";
    } else if (hash_bytes(bytes, 0) != extent.checksum) {
      fault = "a checksum is wrong";
    }
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    fault = "it is missing";
  }
  if (fault != nullptr) {
    throw Damaged(fmt::format("{} is damaged at byte {}: {}",
                              printable(path_of(extent.pack).string()), extent.offset, fault));
  }
  read_ += bytes.size();
  return bytes;
}

void Packs::read(const Extent& extent, std::span<std::byte> raw) const {
  if (!expand(frame(extent), raw)) {
    throw std::runtime_error(printable(path_of(extent.pack).string()) + " does not fit its plan");
  }
}

bool Packs::is_intact(const Extent& extent) const {
  try {
    return frame(extent).size() == extent.bytes;
  } catch (const Damaged&) {
    return false;
  }
}

void Packs::seal() {
  for (const u32 pack : unsealed_) File(path_of(pack), O_WRONLY).sync();
  if (!unsealed_.empty()) sync_folder(folder_);
  unsealed_.clear();
  open_.clear();
}

void Packs::delete_all_but(const std::set<u32>& kept) {
  std::erase_if(open_, [&](const auto& entry) { return !kept.contains(entry.second.pack); });
  std::erase_if(unsealed_, [&](u32 pack) { return !kept.contains(pack); });
  std::erase_if(sizes_, [&](const auto& entry) {
    std::error_code ignored;
    if (!kept.contains(entry.first)) fs::remove(path_of(entry.first), ignored);
    return !kept.contains(entry.first);
  });
  reserve(kept);
}

u64 Packs::bytes_in(const std::set<u32>& packs) const {
  u64 total = 0;
  for (const auto& [pack, bytes] : sizes_) total += packs.contains(pack) ? bytes : 0;
  return total;
}

}  // namespace cycles::detail
