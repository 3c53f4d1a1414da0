#include "runtime/hash_index.hpp"

#include "support/support.hpp"

namespace cycles::detail {
namespace {

// Number n stands for the thing n % 50, and the fifty things have only three hashes between them.
TEST(HashIndex, KeepsTheLeastOfEqualThingsAndTellsApartThoseWithOneHash) {
  constexpr u32 kThings = 50;
  constexpr u32 kNumbers = 5000;
  const auto hash_of = [](u32 number) { return ~u32{0} - number % kThings % 3; };
  const auto equal_to = [](u32 number) {
    return [number](u32 other) { return other % kThings == number % kThings; };
  };
  MemoryBudget memory(1 << 20);
  HostArray<u64> room;
  HashIndex index(room, memory, kThings);
  std::vector<HashIndex::Slot> slots(kNumbers);
  with_threads(4, [&] {
    parallel_tasks(kNumbers, [&](u64 task) {
      const auto number = static_cast<u32>(kNumbers - 1 - task);
      slots[number] = index.insert(hash_of(number), number, equal_to(number));
    });
  });
  for (u32 number = 0; number < kNumbers; ++number) {
    ASSERT_EQ(index.number_in(slots[number]), number % kThings);
    ASSERT_EQ(index.find(hash_of(number), equal_to(number)), number % kThings);
  }
  EXPECT_EQ(index.find(7, equal_to(0)), std::nullopt);
}

}  // namespace
}  // namespace cycles::detail
