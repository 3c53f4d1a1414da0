// MPI's default error handler stays, so a lost rank or a failed exchange ends the whole job.
#include "mpi/job.hpp"

#include <mpi.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <thread>
#include <vector>

namespace cycles::mpi {
namespace {

/// MPI counts in `int`, so longer messages go in rounds.
constexpr std::size_t kRoundBytes = std::size_t{1} << 28;

/// One round's slice of each message. A datatype carries the address, as a displacement is an
/// `int`.
class Slices {
 public:
  template <class Byte>
  Slices(std::span<const std::span<Byte>> messages, std::size_t first) {
    for (const std::span<Byte> message : messages) {
      const bool reaches = first < message.size();
      counts.push_back(reaches ? 1 : 0);
      types.push_back(MPI_BYTE);
      if (!reaches) continue;
      const auto bytes = static_cast<int>(std::min(kRoundBytes, message.size() - first));
      MPI_Aint address = 0;
      MPI_Get_address(&message[first], &address);
      MPI_Type_create_hindexed(1, &bytes, &address, MPI_BYTE, &types.back());
      MPI_Type_commit(&types.back());
    }
  }
  Slices(const Slices&) = delete;
  Slices& operator=(const Slices&) = delete;
  ~Slices() {
    for (MPI_Datatype& type : types) {
      if (type != MPI_BYTE) MPI_Type_free(&type);
    }
  }

  std::vector<int> counts;
  std::vector<MPI_Datatype> types;
};

/// Ranks wait here for the slowest, and after a moment they leave their cores to it.
std::uint64_t largest_of_all(std::uint64_t own) {
  std::uint64_t largest = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallreduce(&own, &largest, 1, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD, &request);
  const auto start = std::chrono::steady_clock::now();
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
    if (std::chrono::steady_clock::now() - start < std::chrono::milliseconds(2)) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
  return largest;
}

/// Over a cut link, TCP waits for many minutes. A rank that is only slow is not lost, because its
/// system answers the probes for it. A minute of silence outlasts a hiccup of the network.
bool peer_is_lost(int socket) {
  tcp_info tcp{};
  socklen_t size = sizeof tcp;
  if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &tcp, &size) != 0) return false;
  const int probing = 15;  // The seconds before and between probes, and the most probes in a row.
  for (const int option : {TCP_KEEPIDLE, TCP_KEEPINTVL, TCP_KEEPCNT})
    setsockopt(socket, IPPROTO_TCP, option, &probing, sizeof probing);
  setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &probing, sizeof probing);
  return tcp.tcpi_state == TCP_ESTABLISHED && tcp.tcpi_probes + tcp.tcpi_retransmits >= 3 &&
         std::min(tcp.tcpi_last_ack_recv, tcp.tcpi_last_data_recv) >= 60'000;
}

void watch_connections() {
  namespace fs = std::filesystem;
  std::error_code absent;
  const auto lost = [](const fs::path& file) { return peer_is_lost(std::stoi(file.filename())); };
  while (std::ranges::none_of(fs::directory_iterator("/proc/self/fd", absent), lost))
    std::this_thread::sleep_for(std::chrono::seconds(10));
  std::fputs(
      "cycles: error: another rank's machine has not answered for a minute, so it or the network "
      "is down; with --workdir, the same command goes on from the last save\n",
      stderr);
  // Open MPI's launcher would wait for the lost machine too, unless it is told twice to end.
  for (const int milliseconds : {1000, 200}) {
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
    const pid_t parent = getppid();
    const fs::path program = fs::read_symlink("/proc/" + std::to_string(parent) + "/exe", absent);
    if (program.filename() == "orterun" || program.filename() == "orted") kill(parent, SIGTERM);
  }
  std::_Exit(1);
}

class MpiJob final : public Job {
 public:
  MpiJob() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine_);
    MPI_Comm_rank(machine_, &local_rank_);
    MPI_Comm_size(machine_, &local_size_);
    std::thread(watch_connections).detach();
  }
  MpiJob(const MpiJob&) = delete;
  MpiJob& operator=(const MpiJob&) = delete;
  ~MpiJob() override {
    MPI_Comm_free(&machine_);
    MPI_Finalize();
  }

  [[nodiscard]] unsigned rank() const override { return static_cast<unsigned>(rank_); }
  [[nodiscard]] unsigned size() const override { return static_cast<unsigned>(size_); }
  [[nodiscard]] unsigned local_rank() const override { return static_cast<unsigned>(local_rank_); }
  [[nodiscard]] unsigned local_size() const override { return static_cast<unsigned>(local_size_); }

  void add_up_locally(std::span<unsigned> numbers) override {
    MPI_Allreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_UNSIGNED,
                  MPI_SUM, machine_);
  }

  void exchange(std::span<const std::span<const std::byte>> out,
                std::span<const std::span<std::byte>> in) override {
    const std::uint64_t longest =
        largest_of_all(std::ranges::max(out, {}, &std::span<const std::byte>::size).size());
    const std::vector<int> no_offsets(size());
    for (std::size_t first = 0; first < longest; first += kRoundBytes) {
      const Slices sent(out, first);
      const Slices received(in, first);
      MPI_Alltoallw(MPI_BOTTOM, sent.counts.data(), no_offsets.data(), sent.types.data(),
                    MPI_BOTTOM, received.counts.data(), no_offsets.data(), received.types.data(),
                    MPI_COMM_WORLD);
    }
  }

 private:
  MPI_Comm machine_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  int local_rank_ = 0;
  int local_size_ = 1;
};

}  // namespace
}  // namespace cycles::mpi

cycles::mpi::Job* cycles_start_mpi_2() { return new cycles::mpi::MpiJob; }
