// The level stores on disk and across ranks, for keys of each width.
#include "saving/disk/disk_levels.hpp"
#include "saving/ranks/rank_levels.hpp"
#include "saving/storage.hpp"

namespace cycles::detail {

std::unique_ptr<RunStore> FolderStorage::level_store(unsigned key_bits, const LevelShape& shape,
                                                     Retention retention, Context& context) {
  return with_key(key_bits, [&]<class Key>(Key) -> std::unique_ptr<RunStore> {
    if (ranks_ == nullptr)
      return std::make_unique<DiskLevels<Key>>(shape, retention, folder_, context);
    return std::make_unique<RankLevels<Key>>(shape, retention, folder_, *ranks_, context);
  });
}

}  // namespace cycles::detail
