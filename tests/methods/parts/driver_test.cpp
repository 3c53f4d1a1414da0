// The driver and the level stores, with a small method of their own.
#include "methods/parts/level_method.hpp"

#include "methods/parts/level_store.hpp"
#include "saving/disk/disk_levels.hpp"
#include "support/support.hpp"

namespace cycles::detail {
namespace {

using test::error_of;
using test::HasSubstr;

/// A walk down a triangle: state k of level n has the children k and k + 1. A value counts the
/// walks from a state that end at an even key, modulo 251.
class Triangle final : public LevelMethod<u64> {
 public:
  static constexpr unsigned kLevels = 40;

  Triangle() {
    shape = {kLevels, 1, 1};
    seed = [this](Frontier<u64>& frontier) { frontier.add(0, {memory, std::vector<u64>{0}}); };
    forward = [this] { return std::make_unique<Forward>(*this); };
    backward = [](LevelStore<u64>& store) { return std::make_unique<Backward>(store); };
  }

  MemoryBudget memory{1 << 20};
  u64 first_child = 0;  ///< Above 0, the forward pass forgets some children.

 private:
  struct Forward final : ForwardPass<u64> {
    explicit Forward(Triangle& of) : method(of) {}
    void expand(unsigned level, std::span<const u64> states, Frontier<u64>& frontier) override {
      std::vector<u64> children(states.begin(), states.end());
      children.push_back(states.back() + 1);
      std::erase_if(children,
                    [&](u64 key) { return level == kLevels / 2 && key < method.first_child; });
      frontier.add(level + 1, {method.memory, children});
    }
    Triangle& method;
  };

  struct Backward final : BackwardPass<u64> {
    explicit Backward(LevelStore<u64>& levels) : store(levels) {}
    u64 batch_states(unsigned /*level*/) override { return 7; }
    void evaluate(unsigned level, std::span<const u64> states,
                  std::span<std::byte> values) override {
      std::vector<u64> children;
      std::vector<u32> parents;
      for (u32 i = 0; i < states.size(); ++i) {
        const bool last = level + 1 == kLevels;
        values[i] = std::byte{last && states[i] % 2 == 0};
        if (last) continue;
        children.insert(children.end(), {states[i], states[i] + 1});
        parents.insert(parents.end(), {i, i});
      }
      const Requests<u64> requests(
          children, parents, [&](u64) { return level + 1; }, store.index(), store.context.memory);
      store.answer({&requests, 1}, [&](u64 /*task*/, u32 i, const std::byte* value) {
        values[i] =
            static_cast<std::byte>((static_cast<int>(values[i]) + static_cast<int>(*value)) % 251);
      });
    }
    LevelStore<u64>& store;
  };
};

/// Half of the 2^39 walks.
constexpr int kEvenWalks = (u64{1} << 38) % 251;

int root_value(Triangle& method, LevelStore<u64>& store) {
  RunReport report;
  int value = -1;
  drive<u64>(method, store, 0, report,
             [&](const Lookup<u64>& lookup) { value = static_cast<int>(*lookup(0, 0)); });
  EXPECT_EQ(report.states, Triangle::kLevels * (Triangle::kLevels + 1) / 2);
  return value;
}

TEST(Driver, RunsANewMethodInMemoryInPiecesOfAnySize) {
  for (const u64 piece_states : {u64{1}, u64{3}, Retention::kWholeLevel}) {
    Context context({});
    Triangle method;
    MemoryLevels<u64> store(method.shape, {piece_states}, context);
    EXPECT_EQ(root_value(method, store), kEvenWalks);
  }
}

TEST(Driver, GivesANewMethodCheckpointsOnDisk) {
  const test::TempFolder temporary;
  RunFolder(temporary.path() / "run").start("a plan");
  Options options;
  options.time_limit = 0;
  int value = -1;
  unsigned starts = 0;
  for (; value == -1 && starts < 1000; ++starts) {
    Context context(options);
    RunFolder folder(temporary.path() / "run");
    Triangle method;
    DiskLevels<u64> store(method.shape, {16}, folder, context);
    error_of<Stopped>([&] { value = root_value(method, store); });
  }
  EXPECT_EQ(value, kEvenWalks);
  EXPECT_GT(starts, 3 * Triangle::kLevels);
}

TEST(Driver, TakesAMissingChildForAnErrorAndNeverForAValue) {
  Context context({});
  Triangle method;
  method.first_child = 1;
  MemoryLevels<u64> store(method.shape, {}, context);
  EXPECT_THAT(error_of<std::logic_error>([&] { root_value(method, store); }), HasSubstr("missing"));
}

class StopWithNoWorkdir : public test::OnBackend {};
CYCLES_ON_EVERY_BACKEND(StopWithNoWorkdir);

TEST_P(StopWithNoWorkdir, EndsEitherPassOfEitherMethod) {
  for (const Method method : {Method::blocks, Method::parts}) {
    for (const Phase phase : {Phase::forward, Phase::backward}) {
      std::atomic<bool> stop = false;
      Options asked = options();
      asked.method = method;
      asked.digests = true;
      asked.stop = &stop;
      asked.on_progress = [&](const Progress& now) { stop = stop || now.phase == phase; };
      EXPECT_EQ(error_of<Stopped>([&] { solve(test::position_of("house:3"), asked); }),
                "stopped on request");
    }
  }
}

}  // namespace
}  // namespace cycles::detail
