// A device that is full, fails or gives wrong values. thrust-host plays the bad card.
#include "solve/backends.hpp"
#include "support/thread_ranks.hpp"

namespace cycles::test {
namespace {

using detail::DeviceFailed;
using detail::DeviceFull;
using detail::find_fault;
using Bytes = std::span<std::byte>;

constexpr std::array kCheckedMethods{Method::blocks, Method::parts, Method::skeleton};

class SelfCheck : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(SelfCheck);

TEST_P(SelfCheck, FindsNoFault) {
  for (const Method method : kCheckedMethods)
    EXPECT_EQ(find_fault(GetParam(), method), std::nullopt);
}

class ABadCard : public ::testing::Test {
 protected:
  void TearDown() override { detail::thrust_host::spoil_copy = nullptr; }

  /// The card is full at its nth copy, of a halo or of anything else.
  void fill_up_at(int nth, bool of_halo) {
    copies_ = 0;
    detail::thrust_host::spoil_copy = [this, nth, of_halo](Bytes, bool is_halo) {
      if (is_halo == of_halo && ++copies_ == nth) throw DeviceFull("another program took it");
    };
  }

  static Options on_device(Method method) {
    Options options;
    options.method = method;
    options.backend = Backend::thrust_host;
    options.winner_only = options.digests = true;
    return options;
  }

  static void expect_finished_by_the_cpu(const Result& found, const char* board, Method method) {
    Options plain = on_device(method);
    plain.backend = Backend::cpu;
    EXPECT_EQ(found.runs.at(0).digests, solve(position_of(board), plain).runs.at(0).digests);
    EXPECT_EQ(found.backend, Backend::cpu);
    EXPECT_THAT(found.notes, ElementsAre(HasSubstr("another program took it")));
  }

 private:
  std::atomic<int> copies_ = 0;
};

TEST_F(ABadCard, FailsTheSelfCheckByAWrongValue) {
  detail::thrust_host::spoil_copy = [](Bytes bytes, bool) { bytes.back() ^= std::byte{1}; };
  EXPECT_THAT(find_fault(Backend::thrust_host, Method::skeleton).value_or(""), HasSubstr("differ"));
}

TEST_F(ABadCard, FailsTheSelfCheckIfTheCpuHadToDoItsWork) {
  for (const Method method : kCheckedMethods) {
    fill_up_at(1, false);
    EXPECT_THAT(find_fault(Backend::thrust_host, method).value_or(""), HasSubstr("CPU"));
  }
}

// A halo is copied in the middle of a fill only if the fill has several batches.
TEST_F(ABadCard, FailsTheSelfCheckIfItLosesAHaloThatIsSentBesideItsKernels) {
  const std::byte* last_end = nullptr;
  detail::thrust_host::spoil_copy = [&](Bytes bytes, bool is_halo) {
    if (is_halo && std::exchange(last_end, bytes.data() + bytes.size()) == bytes.data())
      std::ranges::fill(bytes, std::byte{0});
  };
  EXPECT_NE(find_fault(Backend::thrust_host, Method::blocks), std::nullopt);
}

TEST_F(ABadCard, IsCaughtInTheMiddleOfAFill) {
  Options options = on_device(Method::blocks);
  options.digests = false;
  options.bands = 2;
  const auto fault = [&] {
    return error_of<DeviceFailed>([&] { solve(position_of("fan:12"), options); });
  };
  ASSERT_EQ(fault(), "no error");
  bool is_filling = false;
  options.on_progress = [&](const Progress& now) { is_filling = now.phase == Phase::backward; };
  for (const bool in_halo : {false, true}) {
    detail::thrust_host::spoil_copy = [&](Bytes bytes, bool is_halo) {
      // One entry of a row that is read back, or one column of all the halo.
      for (std::byte& byte : bytes.first(!is_filling || is_halo != in_halo ? 0 : is_halo ? 64 : 1))
        byte ^= std::byte{is_halo ? std::uint8_t{255} : std::uint8_t{4}};
    };
    EXPECT_THAT(fault(), HasSubstr("wrong value in row")) << in_halo;
  }
}

TEST_F(ABadCard, LeavesAnyMethodToTheCpuWhenItIsFull) {
  for (const Method method : {Method::parts, Method::skeleton}) {
    fill_up_at(method == Method::parts ? 20 : 1, false);
    expect_finished_by_the_cpu(solve(position_of("theta:4,5,6"), on_device(method)), "theta:4,5,6",
                               method);
  }
}

TEST_F(ABadCard, LeavesATableToTheCpuBetweenItsBands) {
  for (const unsigned ranks : {1U, 2U}) {
    for (const bool saves : {false, true}) {
      const TempFolder folder;
      Options options = on_device(Method::blocks);
      options.bands = 4;
      if (saves) {
        options.workdir = folder.path();
        options.save_every = 0;
      }
      fill_up_at(20, true);
      const Position position = position_of("fan:11");
      expect_finished_by_the_cpu(
          ranks == 1 ? solve(position, options) : solve_on_ranks(position, options, ranks),
          "fan:11", Method::blocks);
    }
  }
}

TEST(AFailingGpu, EndsARunOnlyIfItWasAskedForByName) {
  const auto tries_on = [](Backend backend) {
    Options options;
    options.backend = backend;
    detail::Context context(options);
    int tries = 0;
    detail::run_placed({}, Method::blocks, context, [&](detail::Placement placement) {
      if (++tries == 1) throw DeviceFailed("an illegal address");
      EXPECT_EQ(placement.backend, Backend::cpu);
    });
    EXPECT_THAT(context.notes, ElementsAre(HasSubstr("an illegal address")));
    return tries;
  };
  EXPECT_EQ(tries_on(Backend::automatic), 2);
  EXPECT_THROW(tries_on(Backend::thrust_host), DeviceFailed);
}

class AForkedProcess : public OnBackend {};
INSTANTIATE_TEST_SUITE_P(, AForkedProcess, ::testing::Values(Backend::cuda), backend_label);

TEST_P(AForkedProcess, LeavesTheGpuOfItsParentAlone) {
  const auto place_a_long_run = [] {
    detail::Context context({});
    return detail::place_run({.core_seconds = 1e4, .cores_in_a_card = 120}, Method::blocks, context)
        .backend;
  };
  ASSERT_EQ(place_a_long_run(), Backend::cuda);
  EXPECT_EXIT(_exit(place_a_long_run() == Backend::cpu ? 0 : 1), ::testing::ExitedWithCode(0), "");
}

class AWaitingHalo : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(AWaitingHalo);

TEST_P(AWaitingHalo, ThatWouldOutgrowTheHostSendsTheTableToTheCpu) {
  Options small = options();
  small.winner_only = true;
  small.threads = 2;
  small.gpu_memory = 20 << 20;
  small.memory = 130 << 20;
  const Result result = solve(position_of("fan:15"), small);
  EXPECT_EQ(result.winner, Player::first);
  EXPECT_EQ(result.runs.at(0).retrograde, Retrograde::host);
}

}  // namespace
}  // namespace cycles::test
