// Rank 0 sends rank 1 a message too long for an `int`, and rank 1 checks every word of it.
#include <algorithm>
#include <cstdio>
#include <memory>
#include <numeric>
#include <ranges>
#include <vector>

#include "mpi/job.hpp"

int main() {
  constexpr std::uint64_t kWords = (std::uint64_t{1} << 28) + 512;
  const std::unique_ptr<cycles::mpi::Job> job(cycles_start_mpi_2());
  std::vector<std::uint64_t> words(kWords);
  std::vector<std::span<const std::byte>> out(2);
  std::vector<std::span<std::byte>> in(2);
  if (job->rank() == 0) {
    std::iota(words.begin(), words.end(), 0);
    out[1] = std::as_bytes(std::span(words));
  } else {
    in[0] = std::as_writable_bytes(std::span(words));
  }
  job->exchange(out, in);
  if (job->rank() == 1 && std::ranges::equal(words, std::views::iota(std::uint64_t{0}, kWords)))
    std::printf("%zu bytes arrived\n", in[0].size());
}
