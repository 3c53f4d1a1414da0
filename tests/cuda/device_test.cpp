#include "device.hpp"

#include "support/support.hpp"

namespace cycles::detail::thrust_host {
namespace {

struct Fill {
  void operator()(u64 i, Span<u64> out, u64 factor) const { out[i] = (i % 5) * factor; }
};

struct HoldsAPointer {
  int* host;
};

template <class T>
concept Indexable = requires(T array) { array[0]; };

// Mixing up the two memories must not compile.
static_assert(Launchable<Fill, Remote<Span<u64>>, u64>);
static_assert(!Launchable<Fill, Span<u64>, u64>);
static_assert(!Launchable<Fill, u64*, u64>);
static_assert(!Launchable<HoldsAPointer, u64>);
static_assert(!std::is_constructible_v<Remote<Span<u64>>, Span<u64>>);
static_assert(!std::is_convertible_v<Remote<Span<u64>>, Span<u64>>);
static_assert(Indexable<Span<u64>> && !Indexable<Remote<Span<u64>>> &&
              !Indexable<DeviceArray<u64>>);

TEST(Device, ScansPast32Bits) {
  Context context({});
  Device device(context);
  const DeviceArray<u64> numbers(device.memory, 1001);
  device.for_each<Fill>(numbers.size(), numbers.span(), u64{1} << 40);
  device.exclusive_scan(numbers.span());
  EXPECT_EQ(numbers.get(1000), u64{2000} << 40);
}

// Arrays this large are mapped, so a read before the first key faults.
TEST(Device, SortsKeysThatStartAPage) {
  Context context({});
  Device device(context);
  const DeviceArray<u64> numbers(device.memory, 100'000);
  device.for_each<Fill>(numbers.size(), numbers.span(), u64{3});
  ASSERT_EQ(device.sort_unique(numbers.span()), 5);
  std::vector<u64> found(5);
  numbers.read(0, found);
  EXPECT_THAT(found, test::ElementsAre(0, 3, 6, 9, 12));
}

TEST(Device, KeepsToItsBudgetAndGivesMemoryBack) {
  Options options;
  options.gpu_memory = 1000;
  Context context(options);
  {
    Device device(context);
    const DeviceArray<u8> first(device.memory, 600);
    EXPECT_THROW(DeviceArray<u8>(device.memory, 600), LimitError);
    for (const u64 size : {400U, 300U, 400U})
      EXPECT_EQ(DeviceArray<u8>(device.memory, size).size(), size);
  }
  EXPECT_EQ(context.memory.used(), 0);
  EXPECT_LE(context.memory.peak(), 1000);
}

}  // namespace
}  // namespace cycles::detail::thrust_host
