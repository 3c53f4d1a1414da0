#include "survey/geng.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>

#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

std::string find_geng() {
  const char* const path = std::getenv("PATH");
  for (const std::string_view name : {"nauty-geng", "geng"}) {  // Debian gives it a prefix.
    for (const std::string_view folder : split_at(path != nullptr ? path : "", ":")) {
      std::string program = fmt::format("{}/{}", folder, name);
      if (!folder.empty() && access(program.c_str(), X_OK) == 0) return program;
    }
  }
  throw LimitError(
      message("`edges` needs nauty's geng, which is not on the PATH; install the package nauty, or "
              "give a file of graphs"));
}

/// geng fails when asked for what cannot be.
bool can_be(unsigned vertices, unsigned edges, unsigned degree, const CensusFilter& filter) {
  const unsigned planar = vertices < 3 ? 1 : filter.bipartite ? 2 * vertices - 4 : 3 * vertices - 6;
  if (edges > planar || degree >= vertices || degree * vertices > 2 * edges) return false;
  if (filter.cacti && 2 * edges > 3 * (vertices - 1)) return false;
  // Euler's formula, when the outer face is a cycle.
  if (filter.triangulated && filter.connectivity >= 2 && edges + 3 < 2 * vertices) return false;
  return !filter.trees || edges + 1 == vertices;
}

}  // namespace

Geng::Geng(const CensusRequest& request)
    : program_(request.geng.empty() ? find_geng() : request.geng) {
  const CountRange edges = request.edges.value();
  const CensusFilter& filter = request.filter;
  const unsigned degree = std::max({filter.min_degree, filter.connectivity, 1U});
  for (unsigned count = edges.least; count <= edges.most; ++count) {
    for (unsigned vertices = 2; vertices <= count + 1; ++vertices) {
      if (!can_be(vertices, count, degree, filter)) continue;
      runs_.push_back(
          {program_, filter.connectivity >= 2 ? "-qC" : "-qc", fmt::format("-d{}", degree)});
      if (filter.bipartite) runs_.back().emplace_back("-b");
      runs_.back().insert(runs_.back().end(),
                          {std::to_string(vertices), fmt::format("{0}:{0}", count)});
    }
  }
  std::ranges::reverse(runs_);
}

Geng::~Geng() {
  if (output_ == nullptr) return;
  kill(process_, SIGKILL);
  wait();
}

void Geng::start(const std::vector<std::string>& arguments) {
  std::vector<char*> words;
  for (const std::string& word : arguments) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const int error = posix_spawn(&process_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  output_ = error == 0 ? fdopen(ends[0], "r") : nullptr;
  if (output_ != nullptr) return;
  close(ends[0]);
  throw std::system_error(error != 0 ? error : ENOMEM, std::generic_category(), program_);
}

bool Geng::wait() {
  const bool read_all = std::ferror(output_) == 0;
  std::fclose(std::exchange(output_, nullptr));
  int status = 0;
  while (waitpid(process_, &status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return read_all && status == 0;
}

std::optional<std::string> Geng::next() {
  for (std::array<char, 256> line{};;) {
    if (output_ == nullptr) {
      if (runs_.empty()) return std::nullopt;
      start(runs_.back());
      runs_.pop_back();
    }
    const bool more = std::fgets(line.data(), line.size(), output_) != nullptr;
    if (const std::string_view text = line.data(); more && text.ends_with('\n'))
      return std::string(trimmed(text));
    if (!wait()) throw std::runtime_error(program_ + " failed, so the census would be incomplete");
  }
}

}  // namespace cycles::detail
