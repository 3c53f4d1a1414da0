#include "runtime/counting.hpp"

#include "base/hash.hpp"
#include "support/support.hpp"

namespace cycles::detail {
namespace {

// Enough items for several ranges.
constexpr u32 kItems = 100'003;

TEST(Counting, SumsAsOneThreadWould) {
  std::vector<u32> numbers(kItems);
  std::iota(numbers.begin(), numbers.end(), 0);
  with_threads(3, [&] { EXPECT_EQ(sum_up(std::span(numbers)), u64{kItems} * (kItems - 1) / 2); });
  for (u64 i = 1; i < kItems; ++i) ASSERT_EQ(numbers[i], static_cast<u32>(i * (i - 1) / 2));
}

TEST(Counting, SortsStablyAndLeavesOutLargeKeys) {
  std::vector<u8> keys;
  for (u32 i = 0; i < kItems; ++i) keys.push_back(static_cast<u8>(mix_bits(i) % 7));
  std::vector<u32> expected;
  std::vector<u32> starts{0};
  for (u8 key = 0; key < 5; ++key) {
    for (u32 i = 0; i < kItems; ++i) {
      if (keys[i] == key) expected.push_back(i);
    }
    starts.push_back(static_cast<u32>(expected.size()));
  }
  MemoryBudget memory(1 << 20);
  with_threads(3, [&] {
    const Sorted sorted = sort_by_key<u8>(keys, 5, memory);
    EXPECT_TRUE(std::ranges::equal(sorted.numbers, expected));
    EXPECT_EQ(sorted.starts, starts);
  });
}

TEST(HostArray, IsChargedForItsPresentSizeAfterEachRemake) {
  MemoryBudget memory(64 << 20);
  HostArray<u8> bytes;
  for (const u64 mebibytes : {20U, 50U, 17U, 1U}) {
    bytes.remake(memory, mebibytes << 20);
    bytes[bytes.size() - 1] = 1;
    EXPECT_EQ(memory.used(), mebibytes << 20);
  }
  bytes.remake(memory, 20 << 20);
  EXPECT_THROW(bytes.remake(memory, 65 << 20), LimitError);
  EXPECT_EQ(memory.used(), bytes.size());
}

}  // namespace
}  // namespace cycles::detail
