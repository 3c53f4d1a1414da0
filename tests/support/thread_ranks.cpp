#include "support/thread_ranks.hpp"

#include <condition_variable>
#include <deque>
#include <thread>

#include "cycles/ranks.hpp"

namespace cycles::test {
namespace {

class Meeting {
 public:
  explicit Meeting(unsigned size) : messages(size) {}

  void wait_for_all() {
    std::unique_lock lock(mutex_);
    const std::size_t round = arrived_++ / messages.size();
    all_came_.notify_all();
    all_came_.wait(lock, [&] { return arrived_ / messages.size() > round; });
  }

  std::vector<std::span<const std::span<const std::byte>>> messages;

 private:
  std::mutex mutex_;
  std::condition_variable all_came_;
  std::size_t arrived_ = 0;
};

class ThreadRank final : public Ranks {
 public:
  ThreadRank(Meeting& meeting, unsigned rank) : meeting_(meeting), rank_(rank) {}

  [[nodiscard]] unsigned rank() const override { return rank_; }
  [[nodiscard]] unsigned size() const override {
    return static_cast<unsigned>(meeting_.messages.size());
  }

  void exchange(std::span<const std::span<const std::byte>> out,
                std::span<const std::span<std::byte>> in) override {
    meeting_.messages[rank_] = out;
    meeting_.wait_for_all();
    for (unsigned from = 0; from < size(); ++from) {
      const std::span<const std::byte> message = meeting_.messages[from][rank_];
      EXPECT_EQ(message.size(), in[from].size());
      std::copy_n(message.data(), std::min(message.size(), in[from].size()), in[from].data());
    }
    meeting_.wait_for_all();
  }

 private:
  Meeting& meeting_;
  unsigned rank_;
};

}  // namespace

void on_ranks(unsigned count, const std::function<void(Ranks&)>& work) {
  Meeting meeting(count);
  std::deque<ThreadRank> members;
  std::vector<std::jthread> others;
  for (unsigned rank = 0; rank < count; ++rank) {
    ThreadRank& member = members.emplace_back(meeting, rank);
    if (rank > 0) others.emplace_back([&work, &member] { work(member); });
  }
  work(members[0]);
}

Result solve_on_ranks(const Position& position, const Options& options, unsigned ranks,
                      const std::function<void(unsigned, Options&)>& adjust) {
  Meeting meeting(ranks);
  std::deque<ThreadRank> members;
  std::vector<Options> own(ranks, options);
  std::vector<std::jthread> others;
  for (unsigned rank = 0; rank < ranks; ++rank) {
    own[rank].ranks = &members.emplace_back(meeting, rank);
    own[rank].threads = 1 + rank % 2;
    if (adjust) adjust(rank, own[rank]);
    if (rank > 0) others.emplace_back([&own, rank] { serve(own[rank]); });
  }
  const std::unique_ptr<Ranks, void (*)(Ranks*)> at_the_end(own[0].ranks,
                                                            [](Ranks* first) { dismiss(*first); });
  return solve(position, own[0]);
}

}  // namespace cycles::test
