#include "survey/work_queue.hpp"

#include "solve/backends.hpp"

namespace cycles::detail {
namespace {

/// A free rank waits up to this long for a task. Meeting more often takes time from the busy ones.
constexpr std::chrono::milliseconds kMeetingInterval{20};

// What rank 0 tells the others to do next.
constexpr const char* kTakeTasks = "tasks";
constexpr const char* kServeSolves = "solves";
constexpr const char* kLeave = "leave";

}  // namespace

RankQueue::RankQueue(const SurveyOptions& options, Work work)
    : timer_(options.solve.stop, options.solve.time_limit),
      options_(with_defaults(options.solve)),
      work_(std::move(work)) {
  options_.stop = timer_.flag();
  if (options.deal_to_ranks && count_ranks(options_) > 1) ranks_.emplace(*options_.ranks);
}

RankQueue::~RankQueue() {
  if (ranks_ && leads()) ranks_->broadcast(kLeave);
}

void RankQueue::follow() {
  for (std::string order; (order = ranks_->broadcast({})) != kLeave;) {
    if (order == kServeSolves) {
      serve(options_);
      continue;
    }
    try {
      work_through(0, {}, {});
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): rank 0 has it too.
    }
  }
}

void RankQueue::send_out(std::size_t count, const MakeTask& make, const TakeResult& take) {
  if (count == 0) return;
  ranks_->broadcast(kTakeTasks);
  work_through(count, make, take);
}

void RankQueue::with_all_ranks(const std::function<void()>& work) {
  ranks_->broadcast(kServeSolves);
  const std::unique_ptr<Ranks, void (*)(Ranks*)> at_the_end(options_.ranks,
                                                            [](Ranks* all) { dismiss(*all); });
  work();
}

void RankQueue::work_through(std::size_t count, const MakeTask& make, const TakeResult& take) {
  try {
    ranks_->together([&] {
      require_same_question();
      require_backend(options_.backend);
      meet_until_done(count, make, take);
    });
  } catch (const std::exception&) {
    halt();
    ranks_->any(false);  // Waits until every rank has saved.
    throw;
  }
}

/// The other ranks have no tasks to count, make or take.
void RankQueue::meet_until_done(std::size_t count, const MakeTask& make, const TakeResult& take) {
  Options alone = options_;
  alone.ranks = nullptr;
  alone.stop = &halted_;
  std::map<unsigned, std::size_t> task_of_rank;
  for (std::size_t next = 0; ranks_->any(next < count || !task_of_rank.empty());) {
    if (options_.stop != nullptr && *options_.stop) throw Interrupted(StopReason::request);
    std::vector<Json> tasks(size());
    for (unsigned rank = 0; rank < size() && next < count; ++rank) {
      if (task_of_rank.try_emplace(rank, next).second) tasks[rank] = make(next++);
    }
    if (Json task = std::move(swap(tasks)[0]); !task.is_null())
      running_ = std::async(std::launch::async, work_, std::move(task), alone);

    std::vector<Json> results(size());
    if (running_.valid() && running_.wait_for(kMeetingInterval) == std::future_status::ready)
      results[0] = running_.get();
    results = swap(results);
    for (unsigned rank = 0; rank < size(); ++rank) {
      if (!results[rank].is_null())
        take(task_of_rank.extract(rank).mapped(), std::move(results[rank]));
    }
  }
}

void RankQueue::require_same_question() {
  const std::string own = fmt::format("cycles {}, {} rules, {}", version(), name_of(options_.rules),
                                      options_.winner_only ? "winners" : "nimbers");
  if (const std::string first = ranks_->broadcast(own); first != own)
    throw InputError(fmt::format("this is {}, and rank 0 is {}", own, first));
}

/// Gives each rank its message, and returns the one from each. A null is not sent. They go as CBOR,
/// since JSON text cannot hold a name that is not UTF-8.
std::vector<Json> RankQueue::swap(const std::vector<Json>& messages) {
  std::vector<std::vector<u8>> encoded;
  for (const Json& message : messages)
    encoded.push_back(message.is_null() ? std::vector<u8>() : Json::to_cbor(message));
  MemoryBudget unlimited(~u64{0});
  Parcels<u8> parcels = ranks_->send<u8>({encoded.begin(), encoded.end()}, unlimited);
  std::vector<Json> received;
  for (unsigned rank = 0; rank < size(); ++rank) {
    const std::span<const u8> bytes = parcels.of(rank);
    received.push_back(bytes.empty() ? Json() : Json::from_cbor(bytes.begin(), bytes.end()));
  }
  return received;
}

void RankQueue::halt() {
  halted_ = true;
  try {
    if (running_.valid()) running_.get();
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): as it was told to.
  } catch (const std::exception& error) {
    if (options_.on_note)
      options_.on_note(fmt::format("on rank {}: {}", ranks_->rank(), error.what()));
  }
  halted_ = false;
}

}  // namespace cycles::detail
